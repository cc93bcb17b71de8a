"""Fuzzy matching of words and phrases, allowing for homophones and plurals."""

import re
from functools import cache, lru_cache

from rapidfuzz import fuzz

from voicehost.language.text import phrases
from voicehost.language.text.amounts import in_figures
from voicehost.language.text.numerals import into_digits, is_number
from voicehost.language.text.phonetic_keys import sound_key
from voicehost.language.text.sentence import ARTICLES, NUMBER_HOMOPHONES, Words, normalise
from voicehost.language.text.spoken import Respellings, readings

_ODD_PLURALS = {"mice": "mouse", "geese": "goose", "teeth": "tooth", "feet": "foot", "children": "child"}
_ODD_PLURALS |= {"men": "man", "women": "woman", "oxen": "ox", "lice": "louse"}
_ODD_PLURALS |= {"fungi": "fungus", "cacti": "cactus"}
_AS_DIGITS = {word: into_digits([number])[0] for word, number in NUMBER_HOMOPHONES.items()}
_SYNONYMS = (
    (("world", "war", "1"), ("1th", "world", "war")),
    (("world", "war", "2"), ("2th", "world", "war")),
)
_SAME_OPENINGS = (("over", "more than", "greater than"), ("under", "less than", "fewer than"))


@lru_cache(maxsize=512)
def wordings(text: str, say: Respellings = ()) -> tuple[Words, ...]:
    """Returns a card text's normalised variants: no leading article, and a pair in either order."""
    found = [_without_article(normalise(reading)) for reading in readings(text, say)]
    for words in tuple(found):
        if words[1:-1].count("and") == 1 and not any(map(is_number, words)):
            at = words.index("and", 1)
            found.append((*words[at + 1 :], "and", *words[:at]))
        found += [other for group in _SYNONYMS if words in group for other in group]
        found += _other_openings(words)
    return tuple(dict.fromkeys(found))


@lru_cache(maxsize=512)
def aliases(text: str) -> tuple[Words, ...]:
    """Returns well-known other names: America for the USA, or 12 for a dozen."""
    forms = wordings(text)
    names = [name for group in _alias_groups() if not group.isdisjoint(forms) for name in sorted(group)]
    amounts = [in_figures(normalise(reading)) for reading in readings(text)]
    return tuple(name for name in dict.fromkeys(names + amounts) if _without_article(name) not in forms)


@cache
def _alias_groups() -> tuple[frozenset[Words], ...]:
    return tuple(
        frozenset(map(phrases.as_words, phrases.sentences([group]))) for group in phrases.load()["aliases"]
    )


def _other_openings(words: Words) -> list[Words]:
    bound = re.fullmatch(r"(\D+) (\d.*)", " ".join(words))
    if not bound:
        return []
    openings = next((group for group in _SAME_OPENINGS if bound[1] in group), ())
    return [tuple(f"{opening} {bound[2]}".split()) for opening in openings]


@lru_cache(maxsize=64)
def vocabulary_of(*texts: str) -> frozenset[str]:
    return frozenset(word for text in texts for form in wordings(text) for word in form)


def as_number(word: str) -> str:
    """Returns the number that a word such as "for" sounds like, or else the word."""
    return _AS_DIGITS.get(word, word)


def _without_article(words: Words) -> Words:
    has_article = len(words) > 1 and words[0] in ARTICLES and (len(words[1]) > 1 or is_number(words[1]))
    return words[1:] if has_article else words


@lru_cache(maxsize=8192)
def same_phrase(said: Words, written: Words) -> bool:
    """True if they match, allowing for inner articles and joined or split words ("egg heads")."""
    if len(written) > 1 and said[0] != "the" != said[-1]:
        said, written = _without_the(said), _without_the(written)
    if len(said) == len(written) and all(map(same_word, said, written)):
        return True
    if any(map(is_number, said + written)):
        return len(written) > 1 and _number_key(said) == _number_key(written)
    joined, whole = "".join(said), "".join(written)
    have_initials = min(map(len, said)) == min(map(len, written)) == 1
    if have_initials or len(said) == len(written) or abs(len(joined) - len(whole)) > 2:
        return joined == whole
    return joined == whole or (len(whole) > 4 and _sound(said) == _sound(written))


@lru_cache(maxsize=8192)
def same_word(said: str, written: str) -> bool:
    if said == written:
        return True
    if is_number(said) or is_number(written):
        is_homophone = as_number(said) == written or (
            said == as_number(written) and not phrases.is_small(written)
        )
        return is_homophone or _same_decade(said, written)
    return bool(_singulars(said) & _singulars(written)) or sound_key(said) == sound_key(written)


@lru_cache(maxsize=8192)
def resembles(said: Words, written: Words) -> bool:
    """True if close enough to ask about, though not to score. Numbers resemble nothing."""
    if any(map(is_number, said + written)) or min(len("".join(said)), len("".join(written))) < 4:
        return False
    return max(fuzz.ratio("".join(said), "".join(written)), fuzz.ratio(_sound(said), _sound(written))) >= 80


def _singulars(word: str) -> set[str]:
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"))
    stems = {
        word[: -len(end)] + new for end, new in endings if word.endswith(end) and len(word) > len(end) + 2
    }
    return {_ODD_PLURALS.get(word, word), *stems}


def _same_decade(said: str, written: str) -> bool:
    return re.fullmatch(r"\d0s", said) is not None and written == f"19{said}"


def _without_the(words: Words) -> Words:
    return tuple(word for word in words if word != "the") or words


def _number_key(words: Words) -> list[str]:
    """Joins letters and drops ordinal endings, so that "Henry 8th" equals "Henry 8"."""
    return re.findall(
        r"[\d.]+|[^\d.]+", "".join(f"{w.removesuffix('th')}|" if is_number(w) else w for w in words)
    )


def _sound(words: Words) -> str:
    return sound_key("".join(words))

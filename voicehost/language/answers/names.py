"""Parses players' names: said, typed or spelled."""

import re
import unicodedata
from functools import cache
from itertools import groupby

from voicehost.language.meaning import Chatter, Named, Unclear
from voicehost.language.text import phrases
from voicehost.language.text.likeness import same_phrase
from voicehost.language.text.numerals import is_number
from voicehost.language.text.phonetic_keys import sound_alike
from voicehost.language.text.scanning import (
    Fit,
    Role,
    Span,
    after_correction,
    ngram_ranges,
    occurrences,
    scan,
)
from voicehost.language.text.sentence import UNKNOWN, Sentence, Words, normalise
from voicehost.language.text.spoken import spoken_words

LONGEST_NAME = 24
_JOINERS = "\u200c\u200d"


def typed_names(text: str, players: Words) -> Named | Unclear:
    names = []
    for entry in re.split(r",|(?:^|\s)(?:and|&)\s", _printable(text), flags=re.IGNORECASE):
        entry = _introduction().sub("", entry.strip())
        parts = entry.split()
        is_list = all(_same_spelling(part, players) for part in parts) or (
            len(parts) > 2 and all(map(phrases.is_first_name, parts))
        )
        names += parts if is_list and not _same_spelling(entry, players) else [entry]
    cleaned = (_clean(name) for name in names)
    return _named([_same_spelling(name, players) or name for name in cleaned if name])


def heard_names(sentence: Sentence, players: Words) -> Named | Unclear | Chatter:
    words = sentence.words[after_correction(sentence.words) :]
    # Ann is heard as "and", which alone can mean nothing else.
    spans = _scan_for_names(("ann",) if words == ("and",) else words, players)
    names = _names_in(spans, players)
    left = [span.said[0] for span in spans if span.unmatched and span.said != ("the",)]
    if not names and len(left) == 1:
        return Named((name,)) if (name := new_name(left[0])) else Unclear()
    strays = [word for word in left if not phrases.is_small(word)]
    # One unknown word beside a name is a cough, but in a list it is a name that must not be dropped.
    is_cough = strays == [UNKNOWN] and names and "and" not in sentence.words
    if strays and not is_cough:
        return Unclear()
    return Named(tuple(name for name, _ in groupby(names))) if names else Chatter()


def _scan_for_names(words: Words, players: Words) -> list[Span]:
    carriers = dict.fromkeys(phrases.listed_words("carriers", "name"))
    found = [
        Span(a, b, Role.CARRIER, words[a:b], fit=Fit.POINTER) for a, b, _ in occurrences(words, carriers)
    ]
    for start, end in ngram_ranges(words, 3):
        said = words[start:end]
        if _sounds_like(said, players) or (len(said) == 1 and phrases.is_first_name(said[0])):
            found.append(Span(start, end, Role.NAME, said, fit=Fit.WHOLE))
    return scan(words, found)


def _names_in(spans: list[Span], players: Words) -> list[str]:
    relations = phrases.vocabulary("relations")
    names: list[Words] = []
    for before, span in zip([None, *spans], spans, strict=False):
        if span.role != Role.NAME or (before and before.role == Role.NEGATE):
            continue
        titled = before and names and names[-1] == before.said and " ".join(before.said) in relations
        if titled and span.said[0] not in relations and not _sounds_like(names[-1], players):
            names[-1] += span.said
        else:
            names.append(span.said)
    return [_sounds_like(name, players) or " ".join(name).title() for name in names]


def spelled_name(sentence: Sentence, players: Words) -> Named | Unclear | Chatter:
    if sentence.typed and not re.fullmatch(r"(?:\w\W+)+\w\W*", sentence.text.strip()):
        return typed_names(sentence.text, players)
    if sentence.typed:
        return _named([_clean("".join(re.findall(r"\w", sentence.text)).capitalize())])
    text = " ".join(re.sub(r"[-.,]", " ", sentence.text.lower()).split())
    text = re.sub(
        r".*\b(?:no|sorry|spelled|spelt|it's|is)\b| (?:for|as in) \w{3,}|\b(?:capital|um|er|uh|huh|the)\b",
        "",
        text,
    )
    text = re.sub(r"\bdouble (?:you|u)\b", "w", text)
    sounds = re.sub(r"\bdouble (\S+)", r"\1 \1", text).split()
    letters = [_letters().get(sound) for sound in sounds]
    if not sounds:
        return Chatter()
    if None in letters or len(letters) < 2:
        return Unclear()
    name = _clean("".join(filter(None, letters)).capitalize())
    return Named((_same_spelling(name, players) or name,))


def known_player(words: Words, players: Words) -> str | None:
    """Returns the one player whom the words name, perhaps in the possessive."""
    plain = (*words[:-1], words[-1].removesuffix("s") or "s")
    if name := _sounds_like(words, players) or _sounds_like(plain, players):
        return name
    near = [player for player in players if (form := _words(player)) and same_phrase(words, form)]
    near = near or [player for player in players if {words, plain} & {(word,) for word in _words(player)}]
    return near[0] if len(near) == 1 else None


def new_name(text: str) -> str | None:
    """Returns the text as a name, or None if it is plainly something else."""
    words = re.sub(r"['\u2019]s$", "", text).split()
    if not (len(words) == 1 or (len(words) == 2 and phrases.is_first_name(words[0]))):
        return None
    if any(_is_ordinary(word.lower()) for word in words):
        return None
    return _clean(" ".join(word.capitalize() if word.islower() else word for word in words))


def _is_ordinary(word: str) -> bool:
    if phrases.is_first_name(word):
        return False
    is_pronoun = word in phrases.vocabulary("asking") or word.endswith(("body", "someone"))
    return is_pronoun or word == UNKNOWN or phrases.is_small(word) or is_number(word)


def _sounds_like(words: Words, players: Words) -> str | None:
    exact = [player for player in players if _words(player) == words]
    alike = exact or [player for player in players if sound_alike(" ".join(words), player)]
    return alike[0] if len(alike) == 1 and words[0] not in ("the", "a", "and") else None


def _words(player: str) -> Words:
    return normalise(spoken_words(player))


def _same_spelling(name: str, players: Words) -> str | None:
    return next((player for player in players if player.casefold() == name.casefold()), None)


def _named(names: list[str]) -> Named | Unclear:
    return Named(tuple(names)) if names else Unclear()


def _printable(text: str) -> str:
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(character for character in spaced if character.isprintable() or character in _JOINERS)


def _clean(name: str) -> str:
    """Cuts a name to length and drops a final full stop. Returns "" for mere punctuation."""
    name = re.sub(r"(?<=\w{3})\.$", "", " ".join(name.split()))[:LONGEST_NAME].strip()
    return name if any(unicodedata.category(character)[0] in "LNS" for character in name) else ""


@cache
def _introduction() -> re.Pattern[str]:
    openings = sorted(phrases.listed("carriers", "name"), key=len, reverse=True)
    return re.compile(rf"^(?:{'|'.join(openings)})\s+".replace("'", "['\u2019]?"), re.IGNORECASE)


@cache
def _letters() -> dict[str, str]:
    return {sound: entry[0] for entry in phrases.load()["spelling"]["letters"] for sound in entry.split()}

"""Typed and recognised text in one form, so that it compares word for word with cards and phrases."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import pairwise

from anyascii import anyascii

from voicehost.language.text import numerals
from voicehost.language.text.spoken import spoken_words

Words = tuple[str, ...]
"""Lower case, with no apostrophes, contractions written out, and each number as one word of digits."""

UNKNOWN = "[unk]"
ARTICLES = frozenset({"the", "a", "an"})
NUMBER_HOMOPHONES = {"won": "one", "to": "two", "too": "two", "for": "four", "fore": "four", "ate": "eight"}
NUMBER_HOMOPHONES |= {"forth": "fourth"}

_MOST_CHARACTERS = 600
_MOST_WORDS = 60
_LONG_FORMS = {
    "cant": "can not",
    "cannot": "can not",
    "wont": "will not",
    "im": "i am",
    "ill": "i will",
    "id": "i would",
    "ive": "i have",
    "weve": "we have",
    "youre": "you are",
    "theyre": "they are",
    "lets": "let us",
    "pls": "please",
    "plz": "please",
    "idk": "i do not know",
    "aint": "is not",
    "wanna": "want to",
    "gimme": "give me",
    "lemme": "let me",
}
_LONG_FORMS |= {f"{word}s": f"{word} is" for word in ("it", "that", "what", "who", "there", "he", "she")}
_AUXILIARIES = "do does did is was are were has have had could would should must"
_LONG_FORMS |= {f"{word}nt": f"{word} not" for word in _AUXILIARIES.split()}
_ENDINGS = {"ll": "will", "re": "are", "d": "would", "ve": "have"}
_PAUSE = re.compile(r"(\[unk\])|[;!?…]|[,:](?!\d)|(?<!\d)[,:]|\.{2,}|(?<=\w{5})\. | - |(?<=know this one) ")


@dataclass(frozen=True)
class Sentence:
    text: str
    words: Words
    pauses: frozenset[int]
    """The words that come straight after a comma or the like."""
    typed: bool

    @classmethod
    def of(cls, text: str, typed: bool = False) -> "Sentence":
        words: list[str] = []
        pauses = set()
        # People give their answer last, so that is the end to keep.
        for clause in filter(None, _PAUSE.split(text[-_MOST_CHARACTERS:])):
            pauses.add(len(words))
            words += [UNKNOWN] if clause == UNKNOWN else normalise(spoken_words(_unshouted(clause)))
        dropped = max(0, len(words) - _MOST_WORDS)
        return cls(text, tuple(words[dropped:]), frozenset(at - dropped for at in pauses), typed)

    def reworded(self, change: Callable[[str], str]) -> "Sentence":
        """With each clause changed, and the pauses kept between them."""
        words: list[str] = []
        pauses = set()
        for start, end in pairwise(sorted({0, len(self.words), *(at for at in self.pauses if at > 0)})):
            pauses.add(len(words))
            words += change(" ".join(self.words[start:end])).split()
        return replace(self, words=tuple(words), pauses=frozenset(pauses))

    def word_before(self, at: int) -> str:
        """Empty at the start of a clause."""
        return self.words[at - 1] if at and at not in self.pauses else ""

    def quote(self, start: int, end: int) -> str:
        """Some of the words, spelled as the player had them."""
        written = re.findall(r"[^\W\d_]+(?:['\u2019][^\W\d_]+)*", self.text[-_MOST_CHARACTERS:])
        spelling = {anyascii(word).lower().replace("'", ""): word for word in written}
        return " ".join(spelling.get(word) or _pronounceable(word) for word in self.words[start:end])


def normalise(spoken: Iterable[str]) -> Words:
    words = [part for word, after in pairwise((*spoken, "")) for part in _written_out(word, after).split()]
    for at, word in enumerate(words[1:], 1):
        # "Nineteen eighty for", but not "twenty to thirty".
        if (
            word in NUMBER_HOMOPHONES
            and _is_tens(words[at - 1])
            and words[at + 1 : at + 2] in ([], ["final"], ["i"])
        ):
            words[at] = NUMBER_HOMOPHONES[word]
    return tuple(numerals.into_digits(words))


def _is_tens(word: str) -> bool:
    return word.endswith("ty") and numerals.is_number(numerals.into_digits([word])[0])


def _unshouted(clause: str) -> str:
    """Capitals would be spelled out as initials, but units such as °C need theirs."""
    return re.sub(r"(?<![\d°])(?<!\d )\b[A-Z]{2,}\b", lambda match: match[0].lower(), clause)


def _written_out(word: str, after: str) -> str:
    stem, _, ending = word.partition("'")
    if ending == "s" and stem != "let" and after in ("not", "too", "wrong", "out"):
        return f"{stem} is"
    if ending in _ENDINGS:
        return f"{stem} {_ENDINGS[ending]}"
    word = word.replace("'", "")
    return _LONG_FORMS.get(word, word)


def _pronounceable(word: str) -> str:
    return numerals.ordinal(word[:-2]) if re.fullmatch(r"\d+th", word) else word

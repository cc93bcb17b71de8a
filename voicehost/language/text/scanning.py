"""Segments an utterance into spans: answers, cues ("not", "final answer") and leftover words."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum, StrEnum, auto
from functools import cache
from typing import TypeVar

from voicehost.language.text import phrases
from voicehost.language.text.sentence import UNKNOWN, Words

_MAX_PHRASE = 7
_Value = TypeVar("_Value")


class Role(StrEnum):
    """What a span does in the utterance. From LOCK on, these are the cues that phrases.toml lists."""

    ANSWER = auto()
    WORD = auto()  # Matches nothing.
    UNKNOWN = auto()  # [unk]
    TALK = auto()  # A run of words that is no guess.
    NAME = auto()
    CARRIER = auto()  # "My name is".
    LOCK = auto()
    COMMIT = auto()
    BELIEVE = auto()
    HEDGE = auto()
    NEGATE = auto()
    REJECT = auto()
    CORRECT = auto()
    OTHER = auto()  # "The other one".
    EITHER = auto()
    TURN = auto()  # "But", "so".
    REASON = auto()
    MUSE = auto()  # "Shall we".
    QUERY = auto()
    AGREE = auto()
    REMARK = auto()
    FILLER = auto()


class Fit(IntEnum):
    """How well a span names an answer. Between spans of one length, the better fit wins."""

    NEAR = 1  # Only resembles it.
    VAGUE = 2  # A weak part, such as a title.
    CUE = 3
    POINTER = 4  # Its letter or position.
    PART = 5
    ALIKE = 6  # A fuzzy match of the whole.
    WHOLE = 7


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    role: Role
    said: Words
    answers: frozenset[int] = frozenset()
    """The options that the words could name."""
    fit: Fit = Fit.CUE

    @property
    def unmatched(self) -> bool:
        return self.role in (Role.WORD, Role.UNKNOWN)


def scan(words: Words, mentions: Iterable[Span] = ()) -> list[Span]:
    """Covers the words with spans, in order. The longest win, so "let me see" names no option C."""
    cues = [Span(start, end, role, words[start:end]) for start, end, role in occurrences(words, _cues())]
    if "lock" in words and words[-1] == "in":  # "Lock Rome in."
        at = words.index("lock")
        cues.append(Span(at, at + 1, Role.LOCK, ("lock",)))
    singles = [
        Span(at, at + 1, Role.UNKNOWN if word == UNKNOWN else Role.WORD, (word,))
        for at, word in enumerate(words)
    ]
    free = set(range(len(words)))
    chosen = []
    for span in [*sorted([*mentions, *cues], key=_precedence), *singles]:
        if free.issuperset(covered := range(span.start, span.end)):
            free.difference_update(covered)
            chosen.append(span)
    return sorted(chosen, key=lambda span: span.start)


def after_correction(words: Words) -> int:
    """Returns the index after the last correction: the "no" of "nine, no, eight"."""
    return max((s.end for s in scan(words) if s.role == Role.CORRECT and s.end < len(words)), default=0)


def occurrences(words: Words, table: Mapping[Words, _Value]) -> Iterator[tuple[int, int, _Value]]:
    for start, end in ngram_ranges(words, _MAX_PHRASE):
        if words[start:end] in table:
            yield start, end, table[words[start:end]]


def ngram_ranges(words: Words, longest: int) -> Iterator[tuple[int, int]]:
    for start in range(len(words)):
        yield from ((start, end) for end in range(start + 1, min(start + longest, len(words)) + 1))


def _precedence(span: Span) -> tuple[bool, bool, bool, int, int, int]:
    length = span.end - span.start
    own_phrase = span.fit >= Fit.ALIKE and length > 1
    return not own_phrase, span.fit == Fit.NEAR, span.role != Role.LOCK, -length, -span.fit, span.start


@cache
def _cues() -> dict[Words, Role]:
    return {
        words: Role(role)
        for section in ("rarer_cues", "cues")
        for role in phrases.load()[section]
        for words in phrases.listed_words(section, role)
    }

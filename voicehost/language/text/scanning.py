"""Cuts an utterance into answers, the cues around them ("not", "final answer") and the words left over."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import TypeVar

from voicehost.language.text import phrases
from voicehost.language.text.sentence import UNKNOWN, Words

_LONGEST_PHRASE = 7
_Value = TypeVar("_Value")


class Fit(IntEnum):
    """How well some words name an answer. Between pieces of one length, the better fit wins."""

    NEAR = 1
    VAGUE = 2
    CUE = 3
    POINTER = 4
    PART = 5
    ALIKE = 6
    WHOLE = 7


@dataclass(frozen=True)
class Piece:
    start: int
    end: int
    role: str
    """A name from [cues] in phrases.toml; or "answer", "unknown", or "word" for one left over."""
    said: Words
    answers: frozenset[int] = frozenset()
    """The options that the words could name."""
    fit: Fit = Fit.CUE


def scan(words: Words, mentions: Iterable[Piece] = ()) -> list[Piece]:
    """Covers the words with pieces, in order. The longest win, so "let me see" names no option C."""
    cues = [Piece(start, end, role, words[start:end]) for start, end, role in occurrences(words, _cues())]
    if "lock" in words and words[-1] == "in":  # "Lock Rome in."
        cues.append(Piece(words.index("lock"), words.index("lock") + 1, "lock", ("lock",)))
    singles = [
        Piece(at, at + 1, "unknown" if word == UNKNOWN else "word", (word,)) for at, word in enumerate(words)
    ]
    free = set(range(len(words)))
    chosen = []
    for piece in [*sorted([*mentions, *cues], key=_precedence), *singles]:
        if free.issuperset(span := range(piece.start, piece.end)):
            free.difference_update(span)
            chosen.append(piece)
    return sorted(chosen, key=lambda piece: piece.start)


def after_correction(words: Words) -> int:
    """Where the words that stand begin: after the "no" of "nine, no, eight"."""
    return max((p.end for p in scan(words) if p.role == "correct" and p.end < len(words)), default=0)


def occurrences(words: Words, table: Mapping[Words, _Value]) -> Iterator[tuple[int, int, _Value]]:
    for start, end in spans(words, _LONGEST_PHRASE):
        if words[start:end] in table:
            yield start, end, table[words[start:end]]


def spans(words: Words, longest: int) -> Iterator[tuple[int, int]]:
    for start in range(len(words)):
        yield from ((start, end) for end in range(start + 1, min(start + longest, len(words)) + 1))


def _precedence(piece: Piece) -> tuple[bool, bool, bool, int, int, int]:
    length = piece.end - piece.start
    own_phrase = piece.fit >= Fit.ALIKE and length > 1
    return not own_phrase, piece.fit == Fit.NEAR, piece.role != "lock", -length, -piece.fit, piece.start


@cache
def _cues() -> dict[Words, str]:
    return {
        words: role
        for section in ("rarer_cues", "cues")
        for role in phrases.book()[section]
        for words in phrases.listed_words(section, role)
    }

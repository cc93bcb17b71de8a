"""Judges a free answer against the card's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import pairwise

from voicehost.language.expectation import OpenAnswer
from voicehost.language.text.likeness import (
    aliases,
    resembles,
    same_phrase,
    same_word,
    vocabulary_of,
    wordings,
)
from voicehost.language.text.numerals import is_number
from voicehost.language.text.phrases import is_first_name, vocabulary
from voicehost.language.text.sentence import Words

_SAME_LABELS = ({"mount", "mountain"}, {"celsius", "centigrade", "degrees"})


class Verdict(IntEnum):
    """How well a guess matches, best first."""

    RIGHT = auto()
    PADDED = auto()  # Has extra words that may change it.
    NEAR = auto()  # Only sounds like it.
    WRONG = auto()


def judge(said: Words, card: OpenAnswer) -> Verdict:
    asked = vocabulary_of(card.question)
    if any(same_phrase(said, name) for text in card.accepted for name in aliases(text)):
        return Verdict.RIGHT
    verdicts = (
        _Reference(form, text, asked).judge(said)
        for text in card.accepted
        for form in wordings(text, card.say)
    )
    return min(verdicts, default=Verdict.WRONG)


@dataclass(frozen=True)
class _Reference:
    """One wording of a right answer."""

    words: Words
    written: str
    asked: frozenset[str]
    """The question's words, which a player need not repeat."""

    def judge(self, said: Words) -> Verdict:
        given, wanted = _content(said), _content(self.words)
        if same_phrase(said, self.words) or same_phrase(given, wanted):
            return Verdict.RIGHT
        if any(same_phrase(given, short) for short in self._short_names(wanted)):
            return Verdict.RIGHT
        extra = tuple(word for word in given if not any(same_word(word, other) for other in wanted))
        missing = tuple(word for word in wanted if not any(same_word(other, word) for other in given))
        if _is_swapped(extra, missing):
            return Verdict.WRONG
        needed = tuple(word for word in wanted if not self._is_optional(word)) or wanted
        extra = tuple(word for word in extra if not self._is_redundant(word))
        missing = tuple(word for word in missing if word in needed)
        if missing:
            names = tuple(word for word in needed if word not in missing)
            if self._is_known_by(names, needed) and not _names_another(said, names, extra, missing):
                return Verdict.PADDED if extra else Verdict.RIGHT
            return Verdict.NEAR if resembles(extra, missing) else Verdict.WRONG
        if not extra and self._is_misordered(said, needed):
            return Verdict.WRONG
        if not extra or self._are_forenames(extra, given, wanted):
            return Verdict.RIGHT
        changed = any(is_number(word) or word in vocabulary("qualifiers") for word in extra)
        return Verdict.WRONG if changed or "and" in said else Verdict.PADDED

    def _short_names(self, wanted: Words) -> Iterator[Words]:
        """Yields short forms: Da Vinci, '69, or the Great Wall with no "of China"."""
        if re.fullmatch(r"19[2-9]\d", self.written) and (not self.asked or self.asked & {"year", "when"}):
            yield (self.written[2:],)
        if self._is_person and len(wanted) > 2:
            yield wanted[-2:]
        head = self.words[: self.words.index("of")] if "of" in self.words else ()
        if self._is_proper and head and len(_content(head)) > 1 and head[-1] not in vocabulary("titles"):
            yield _content(head)

    def _is_misordered(self, said: Words, needed: Words) -> bool:
        """True if the order is wrong (house boat, boat house). It is free around "and" or "of"."""
        if {"and", "of"} & {*said, *self.words} and not any(map(is_number, needed)):
            return False
        rest = iter(said)
        return not all(any(same_word(word, wanted) for word in rest) for wanted in needed)

    def _is_redundant(self, word: str) -> bool:
        is_label = word in vocabulary("titles") or word in vocabulary("kinds")
        return is_label or self._is_unit(word) or self._was_asked(word)

    def _is_unit(self, word: str) -> bool:
        is_measure = is_number(self.words[0]) or self.words[0] == "minus"
        return is_measure and (word in vocabulary("units") or word in ("degrees", "years"))

    def _is_optional(self, word: str) -> bool:
        """True if the word can be left out: Mount in Mount Everest, but not sea in sea lion."""
        if word in vocabulary("titles"):
            return self._is_proper or self._was_asked(word)
        trails = word == self.words[-1] or "of" in self.words
        return (word in vocabulary("kinds") and trails) or self._is_unit(word) or self._was_asked(word)

    def _was_asked(self, word: str) -> bool:
        return not is_number(word) and len(word) > 1 and any(same_word(word, other) for other in self.asked)

    @property
    def _is_proper(self) -> bool:
        return self.written.split()[-1][0].isupper() or self.written.islower()

    @property
    def _is_person(self) -> bool:
        if self.written.startswith("The ") or not self._is_proper or {"and", "of"} & {*self.words}:
            return False
        first, last = self.words[0], self.words[-1]
        if last in vocabulary("kinds") or last in ("united", "rovers", "wanderers"):
            return False
        looks_it = is_first_name(first) or len(first) == 1 or first in ("sir", "dame", "mister", "missus")
        return bool(self.asked & vocabulary("people")) or (looks_it and not self.asked & vocabulary("works"))

    def _is_known_by(self, names: Words, needed: Words) -> bool:
        """True if `names` is the surname, or a unique first name such as Galileo."""
        if not (names and self._is_person) or any(map(is_number, needed)):
            return False
        if names[-1] == needed[-1] == self.words[-1]:
            return len(names[-1]) > 1
        rare = len(names[0]) > 5 and not is_first_name(names[0]) and names[0] not in vocabulary("qualifiers")
        return names == needed[:1] and rare

    def _are_forenames(self, extra: Words, given: Words, wanted: Words) -> bool:
        """True if `extra` is first or middle names: Winston for Churchill."""
        if not (self._is_person and same_word(given[-1], wanted[-1]) and len(extra) <= 3):
            return False
        are_middle_names = len(wanted) > 1 and same_word(given[0], wanted[0])
        return are_middle_names or all(
            is_first_name(word) or word in vocabulary("particles") or (len(word) == 1 and word.isalpha())
            for word in extra
        )


def _content(words: Words) -> Words:
    kept = tuple(word for word in words if word not in vocabulary("links"))
    return (*kept, "a") if words[-1] == "a" else kept or words  # The A of vitamin A is no article.


def _names_another(said: Words, names: Words, extra: Words, missing: Words) -> bool:
    """True for Randolph Churchill, but not for "written by Dickens" or Charlie Dickens."""
    beside = {
        word
        for pair in pairwise(said)
        if any(same_word(word, name) for word in pair for name in names)
        for word in pair
    }
    return any(word in beside and all(word[:4] != name[:4] for name in missing) for word in extra)


def _is_swapped(extra: Words, missing: Words) -> bool:
    """True if a title, kind or unit is exchanged: Lake Victoria for Victoria Falls."""
    labels = vocabulary("titles") | vocabulary("kinds") | vocabulary("units")
    labels -= {"mister", "sir", "doctor", "professor"}
    are_synonyms = any({*extra, *missing} <= group for group in _SAME_LABELS)
    return bool(labels & {*extra} and labels & {*missing}) and not are_synonyms

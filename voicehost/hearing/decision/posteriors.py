"""How likely each meaning of an utterance is, given the decoder's readings of it.

The decoder expects talk as much as answers. A player who has just been asked a question is far likelier
to be answering it, so a small chance can be enough.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from voicehost.hearing.recogniser import Hypothesis, Words
from voicehost.language.meaning import Chatter, Meaning

BENEFIT = 2
"""Of the doubt: what answers the prompt may be so many times less likely than its rival."""
SURE = 0.7
"""Anything less is worth hearing again."""
FAINT = 0.05
"""A smaller chance counts for nothing."""
SCORE_TEMPERATURE = 1.3
"""Divides differences in log likelihood, since Vosk is overconfident. Set by hand on the tuning clips."""


@dataclass(frozen=True)
class Guess:
    words: Words
    meaning: Meaning
    chance: float
    """The chances of all of an utterance's guesses add up to 1."""


@dataclass(frozen=True)
class Verdict:
    guess: Guess
    doubtful: bool = False


NOTHING = Verdict(Guess((), Chatter(), 1))


class Evidence(Protocol):
    """One utterance's sound, which can be decoded again."""

    def decode(self) -> list[Hypothesis]: ...
    def decode_enhanced(self) -> list[Hypothesis]: ...
    def decode_forced(self, wanted: Counter[str]) -> list[Hypothesis]: ...
    def decode_second_pass(self, likely: Sequence[str]) -> list[Hypothesis]: ...
    def is_brief(self) -> bool: ...
    def is_likely_speech(self) -> bool: ...
    def is_plainly_speech(self) -> bool: ...
    def is_childs(self) -> bool: ...
    def is_noisy(self) -> bool: ...


@dataclass(frozen=True)
class Hearing:
    guesses: list[Guess]
    score: float
    """Of the best reading, for a reading with another grammar to be set against."""
    evidence: Evidence
    meaning_of: Callable[[Words], Meaning]

    @property
    def best(self) -> Guess:
        return self.guesses[0]


def guesses(hearings: Sequence[Sequence[Hypothesis]], meaning_of: Callable[[Words], Meaning]) -> list[Guess]:
    """The likeliest first. Each hearing of the utterance has an equal say."""
    chances: defaultdict[Words, float] = defaultdict(float)
    for readings in hearings:
        # Only the best of a word's spellings counts, or having many would make it likelier.
        scores = {reading.words: reading.score for reading in reversed(readings)}
        odds = {
            words: math.exp((score - readings[0].score) / SCORE_TEMPERATURE)
            for words, score in scores.items()
        }
        total = sum(odds.values()) * len(hearings)
        for words, value in odds.items():
            chances[words] += value / total
    ranked = sorted(chances.items(), key=lambda item: -item[1])
    return [Guess(words, meaning_of(words), chance) for words, chance in ranked]


def pooled(some: Sequence[Guess]) -> list[Guess]:
    """One guess for each meaning, in its likeliest words, with the chance of all of them."""
    pools: defaultdict[Meaning, list[Guess]] = defaultdict(list)
    for guess in some:
        pools[guess.meaning].append(guess)
    totals = (Guess(pool[0].words, meaning, chance_of(pool)) for meaning, pool in pools.items())
    return sorted(totals, key=lambda guess: -guess.chance)


def chance_of_no_words(some: Sequence[Guess]) -> float:
    return chance_of([guess for guess in some if not guess.words])


def chance_of(some: Sequence[Guess]) -> float:
    return sum(guess.chance for guess in some)

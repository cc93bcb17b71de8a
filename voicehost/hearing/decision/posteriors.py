"""The posterior of each meaning of an utterance, given its n-best lists.

The decoder expects talk as much as answers. A player who has just been asked a question is far likelier
to be answering it, so a small posterior can be enough.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from voicehost.hearing.recogniser import Hypothesis, Words
from voicehost.language.meaning import Chatter, Meaning

BENEFIT = 2  # What answers the prompt may be this many times less likely than its rival.
SURE = 0.7  # A lower posterior is worth decoding again.
FAINT = 0.05  # A lower posterior counts for nothing.
SCORE_TEMPERATURE = 1.3
"""Divides differences in log likelihood, since Vosk is overconfident. Set by hand on the tuning clips."""


@dataclass(frozen=True)
class Parse:
    """A hypothesis with its meaning. An utterance's posteriors add up to 1."""

    words: Words
    meaning: Meaning
    posterior: float


@dataclass(frozen=True)
class Verdict:
    parse: Parse
    doubtful: bool = False


NOTHING = Verdict(Parse((), Chatter(), 1))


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
class Decoded:
    parses: list[Parse]
    score: float  # Of the best hypothesis, to compare with another grammar's.
    evidence: Evidence
    meaning_of: Callable[[Words], Meaning]

    @property
    def best(self) -> Parse:
        return self.parses[0]


def parse_n_best(
    lists: Sequence[Sequence[Hypothesis]], meaning_of: Callable[[Words], Meaning]
) -> list[Parse]:
    """Returns the parses, likeliest first. Each n-best list has equal weight."""
    posteriors: defaultdict[Words, float] = defaultdict(float)
    for n_best in lists:
        # Only the best of a word's spellings counts, or having many would make it likelier.
        scores = {one.words: one.score for one in reversed(n_best)}
        odds = {
            words: math.exp((score - n_best[0].score) / SCORE_TEMPERATURE) for words, score in scores.items()
        }
        total = sum(odds.values()) * len(lists)
        for words, value in odds.items():
            posteriors[words] += value / total
    ranked = sorted(posteriors.items(), key=lambda item: -item[1])
    return [Parse(words, meaning_of(words), posterior) for words, posterior in ranked]


def pooled(parses: Sequence[Parse]) -> list[Parse]:
    """Returns one parse for each meaning: its likeliest words, with the summed posterior."""
    pools: defaultdict[Meaning, list[Parse]] = defaultdict(list)
    for parse in parses:
        pools[parse.meaning].append(parse)
    totals = (Parse(pool[0].words, meaning, mass_of(pool)) for meaning, pool in pools.items())
    return sorted(totals, key=lambda parse: -parse.posterior)


def no_speech_mass(parses: Sequence[Parse]) -> float:
    return mass_of([parse for parse in parses if not parse.words])


def mass_of(parses: Sequence[Parse]) -> float:
    return sum(parse.posterior for parse in parses)

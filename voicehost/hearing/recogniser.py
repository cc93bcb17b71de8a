"""The interface to speech recognisers. The rest of hearing is handed one, and knows no engine."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from voicehost.language.expectation import Expectation

Words = tuple[str, ...]
Bigram = tuple[str, str]
Waveform = NDArray[np.float32]
"""Mono at 16 kHz, on the scale of 16-bit samples but free to exceed it."""


@dataclass(frozen=True)
class Hypothesis:
    words: Words
    score: float
    """A log likelihood, comparable only with the same recogniser's scores for the same sound."""

    @property
    def text(self) -> str:
        return " ".join(self.words)


@dataclass(frozen=True)
class Transcript:
    text: str
    """As written, with capitals, digits and punctuation."""
    no_speech: float
    """The probability that nobody spoke."""


@dataclass(frozen=True)
class Likelihood:
    """A sentence's log probability."""

    given_sound: float
    prior: float
    """The same given only noise: how usual the sentence is."""
    tokens: int


class Decoder(Protocol):
    def accept(self, waveform: Waveform) -> None:
        """Decodes the next part of one utterance."""

    def finish(self) -> list[Hypothesis]:
        """Returns the n-best list, which is never empty. The decoder is then spent."""


class Search(Protocol):
    """A search graph, built for one expectation before anyone speaks."""

    bigrams: frozenset[Bigram]
    """The words that it expects side by side."""

    def decoder(self) -> Decoder: ...


class StreamingRecogniser(Protocol):
    """The first pass, which decodes while the player is speaking."""

    def search(self, expectation: Expectation) -> Search: ...

    def recognise(self, waveform: Waveform, phrases: Sequence[str]) -> list[Hypothesis]:
        """Returns the n-best list for a whole utterance, from a grammar of `phrases` alone."""


class Encoding(Protocol):
    """One utterance, as the second pass has heard it."""

    @property
    def transcript(self) -> Transcript: ...

    def score(self, sentences: Sequence[str]) -> list[Likelihood]: ...


class Rescorer(Protocol):
    """The second pass, which takes a finished utterance of up to `max_secs`."""

    name: str
    max_secs: float

    def encode(self, waveform: Waveform) -> Encoding: ...


def bigrams_in(words: Sequence[str]) -> list[Bigram]:
    """Returns each pair of neighbouring words, with an empty word at either end."""
    return list(itertools.pairwise(("", *words, "")))

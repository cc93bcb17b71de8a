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


class Recogniser(Protocol):
    def recognise(self, waveform: Waveform, phrases: Sequence[str]) -> list[Hypothesis]:
        """Returns the n-best list for a whole utterance, biased towards `phrases`."""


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


class StreamingRecogniser(Recogniser, Protocol):
    """A recogniser that can also decode while the player is speaking, as the first pass must."""

    def search(self, expectation: Expectation) -> Search: ...


def bigrams_in(words: Sequence[str]) -> list[Bigram]:
    """Returns each pair of neighbouring words, with an empty word at either end."""
    return list(itertools.pairwise(("", *words, "")))

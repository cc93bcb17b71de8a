"""Tells the words of table talk from those of an answer."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np

from voicehost import paths
from voicehost.language.text.embedding import SentenceEncoder
from voicehost.language.text.sentence import Sentence

PROBE = paths.COEFFICIENTS / "side-talk.txt"


class SideTalkModel:
    """A logistic regression on a sentence's embedding."""

    def __init__(self, encoder: SentenceEncoder) -> None:
        self._encoder = encoder
        self._bias, *weights = np.loadtxt(PROBE).ravel()
        self._weights = np.array(weights)

    def log_odds(self, text: str) -> float:
        """Returns the log odds that the text is a remark, and no answer."""
        return float(self._bias + self._weights @ self._encoder.embed(text))

    def similarity(self, guess: str, texts: Sequence[str]) -> float:
        """Returns how near a guess is in meaning to any of the texts: Lima to Quito, but not to a spoon."""
        return max(
            (float(self._encoder.embed(guess) @ self._encoder.embed(text)) for text in texts), default=0
        )


def familiarity(words: Sequence[str]) -> float:
    """Returns the mean log count of the words in the examples of table talk. It needs no model."""
    return sum(math.log1p(_word_counts()[word]) for word in words) / max(1, len(words))


def examples() -> list[str]:
    lines = (paths.PROMPTS / "table-talk.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


@cache
def _word_counts() -> Counter[str]:
    return Counter(word for line in examples() for word in Sentence.of(line).words)

"""Matches an utterance to an intent by its meaning: kernel ridge regression on the nearest examples.

Nothing is trained beforehand, so a new request needs only its examples.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import find_spec

import numpy as np

from voicehost import models
from voicehost.language.requests.examples import Vector, anonymised, indexed
from voicehost.language.text.embedding import SentenceEncoder
from voicehost.language.text.sentence import Sentence, Words

TALK, ANSWER = "talk", "answer"
"""The two classes of example that are no request."""

_NEIGHBOURS = 250
_SHARPNESS, _WORDS_WEIGHT = 2, 0.55  # Embeddings blur opposites such as first and second, which words don't.
_PENALTY, _USUAL_CLASS, _BALANCE = 0.15, 40, 0.8
"""The ridge penalty grows with the size of an example's class, or talk would outvote every request."""


@dataclass(frozen=True)
class Match:
    """How well an utterance fits each class, from about 0 to about 1."""

    intent: str
    """The request that fits best."""
    request: float
    talk: float
    answer: float


class RequestMatcher:
    """Without an encoder it goes by shared words alone."""

    def __init__(self, encoder: SentenceEncoder | None = None) -> None:
        self._encoder = encoder
        self._embeddings = (
            encoder.embed_all([" ".join(words) for words in indexed().words]) if encoder else None
        )
        self._match = lru_cache(maxsize=64)(self._regress)

    def match(self, words: Words, intents: frozenset[str], names: Collection[str] = ()) -> Match:
        return self._match(anonymised(words, names), intents)

    def similarity(self, text: str, others: Iterable[str]) -> float:
        """Returns how near a text is in meaning to any of the others: Lima to Quito, but not to a spoon."""
        if not (encoder := self._encoder):
            return 0
        own, *rest = (encoder.embed(" ".join(Sentence.of(one).words)) for one in (text, *others))
        return max((float(own @ other) for other in rest), default=0)

    def _regress(self, words: Words, intents: frozenset[str]) -> Match:
        examples = indexed()
        likeness = examples.overlap_with(words)
        if self._encoder and self._embeddings is not None:
            likeness = _kernel(self._embeddings @ self._encoder.embed(" ".join(words)), likeness)
        offered = np.array([intent in intents or intent in (TALK, ANSWER) for intent in examples.intents])
        nearest = np.argpartition(-likeness * offered[examples.labels], _NEIGHBOURS)[:_NEIGHBOURS]
        among, labels = examples.overlap_among(nearest), examples.labels[nearest]
        if self._embeddings is not None:
            among = _kernel(self._embeddings[nearest] @ self._embeddings[nearest].T, among)
        penalties = _PENALTY * (np.bincount(examples.labels)[labels] / _USUAL_CLASS) ** _BALANCE
        votes = np.linalg.solve(among + np.diag(penalties), likeness[nearest])
        totals = np.bincount(labels, votes, len(offered)) * offered
        if (own := examples.label_of.get(words)) is not None and offered[own]:
            totals = np.eye(len(offered))[own]  # An example means what its author says.
        scores = dict(zip(examples.intents, totals.tolist(), strict=True))
        talk, answer = scores.pop(TALK), scores.pop(ANSWER)
        best = max(scores, key=scores.__getitem__)
        return Match(best, scores[best], talk, answer)


def _kernel(meaning: Vector, wording: Vector) -> Vector:
    return np.asarray(np.exp(_SHARPNESS * (meaning - 1)) + _WORDS_WEIGHT * wording, np.float32)


def is_installed() -> bool:
    return all(map(find_spec, ("onnxruntime", "tokenizers")))


def load(*, download: bool = True) -> RequestMatcher:
    """Returns a matcher with the sentence encoder, or raises `ModelError` with the cause and the fix."""
    folder = models.sentence_model(download=download)
    try:
        return RequestMatcher(SentenceEncoder(folder))
    except Exception as error:  # ONNX Runtime's errors are of many kinds.
        fix = "Delete that folder and start the host online."
        raise models.ModelError(f"The sentence model in {folder} will not load: {error}. {fix}") from error


def best_available(notice: Callable[[str], None]) -> RequestMatcher:
    """Returns a matcher with the encoder if that can be had, and otherwise one without."""
    try:
        return load() if is_installed() else RequestMatcher()
    except models.ModelError as error:
        notice(f"{error} The host will understand fewer ways of asking.")
        return RequestMatcher()

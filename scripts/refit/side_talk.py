"""Fits the side-talk model: prompts/table-talk.txt against the built-in answers, bare and in sentences."""

import random
from pathlib import Path

import numpy as np

from scripts.refit import regression
from voicehost import models
from voicehost.decks.builtin import builtin_deck
from voicehost.decks.cards import QuizCard
from voicehost.hearing.decision import side_talk
from voicehost.language.text.embedding import SentenceEncoder

_FRAMES = Path(__file__).with_name("answer-frames.txt")
_ANSWERS_TO_A_REMARK, _PENALTY = 2, 0.1
_HEADER = "Log odds of table talk: a bias, then a weight for each dimension of the embedding."


def refit() -> None:
    chance, remarks = random.Random(0), side_talk.examples()
    frames = [line for line in _FRAMES.read_text(encoding="utf-8").splitlines() if "{}" in line]
    answers = [text for card in builtin_deck((QuizCard,)).of(QuizCard) for text in (card.answer, *card.wrong)]
    drawn = chance.sample(answers, _ANSWERS_TO_A_REMARK * len(remarks))
    texts = remarks + [
        (chance.choice(frames) if at % 2 else "{}").format(one) for at, one in enumerate(drawn)
    ]
    encoder = SentenceEncoder(models.sentence_model())
    # Each text has two candidates: talk, with its embedding, and an answer, with zeros.
    rows = np.zeros((2 * len(texts), 1 + len(encoder.embed(""))))
    rows[::2] = [[1, *encoder.embed(text)] for text in texts]
    is_talk = np.arange(len(texts)) < len(remarks)
    is_right = np.column_stack([is_talk, ~is_talk]).ravel().astype(float)
    penalty = _PENALTY * np.eye(rows.shape[1])
    fitted = regression.fit(rows, np.full(len(texts), 2), is_right, np.ones(len(texts)), penalty)
    np.savetxt(side_talk.PROBE, fitted.reshape(-1, 11), "%6.2f", header=_HEADER)

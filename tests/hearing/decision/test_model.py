import numpy as np
import pytest

from scripts.refit import regression
from tests.simulation.acoustics import across_the_room
from voicehost.commands.hear.replay import respond_to_sound
from voicehost.hearing.decision import interpreter
from voicehost.hearing.decision.candidates import Kind
from voicehost.hearing.decision.model import coefficients, probabilities
from voicehost.language.expectation import Choice


def test_every_feature_has_been_fitted_for_the_tiers_that_use_it(best_listener, monkeypatch):
    used = []

    def noting(kinds, rows, weights):
        used.append({name for row in rows for name in row})
        return probabilities(kinds, rows, weights)

    monkeypatch.setattr(interpreter, "probabilities", noting)
    respond_to_sound(
        Choice(("Horse", "Goat")), [across_the_room("Boat", "slt", 4000, noise=0.1)], best_listener
    )
    assert used[0] < used[-1]
    assert used[0] <= coefficients("vosk")[Kind.TALK].keys()
    assert used[-1] <= coefficients("base")[Kind.TALK].keys() == coefficients("tiny")[Kind.TALK].keys()


def test_the_fit_recovers_the_coefficients_that_made_the_choices():
    chance, true, sizes = np.random.default_rng(0), np.array([2.0, -1.0, 0.0]), np.tile([2, 5], 2000)
    rows = chance.normal(size=(sizes.sum(), 3))
    utilities = np.split(rows @ true + chance.gumbel(size=len(rows)), np.cumsum(sizes)[:-1])
    chosen = np.concatenate([each == each.max() for each in utilities]).astype(float)
    fitted = regression.fit(rows, sizes, chosen, np.ones(len(sizes)), 0.1 * np.eye(3))
    assert fitted == pytest.approx(true, abs=0.12)

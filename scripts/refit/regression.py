"""Conditional logistic regression: a softmax over each example's candidates, fitted by Newton's method."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating]
_STEPS = 12


def fit(rows: Array, sizes: NDArray[np.intp], is_right: Array, weights: Array, penalty: Array) -> Array:
    """Returns the coefficients. `rows` has each example's candidates in turn, and `sizes` how many."""
    starts, row_weights = np.cumsum(sizes) - sizes, np.repeat(weights, sizes)

    def loss(trying: Array) -> float:
        chances = probabilities(rows @ trying, sizes)
        return float(trying @ penalty @ trying / 2 - (row_weights * is_right) @ np.log(chances + 1e-30))

    coefficients = np.zeros(rows.shape[1], rows.dtype)
    for _ in range(_STEPS):
        chances = probabilities(rows @ coefficients, sizes)
        gradient = rows.T @ (row_weights * (chances - is_right)) + penalty @ coefficients
        centred = rows - np.repeat(np.add.reduceat(rows * chances[:, None], starts), sizes, axis=0)
        scaled = (centred * np.sqrt(row_weights * chances)[:, None])[chances > 1e-3]
        step = np.linalg.solve(scaled.T @ scaled + penalty, gradient).astype(rows.dtype)
        coefficients = min((coefficients - step * share for share in (1, 0.5, 0.2)), key=loss)
    return coefficients


def probabilities(scores: Array, sizes: NDArray[np.intp]) -> Array:
    starts = np.cumsum(sizes) - sizes
    odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
    return np.asarray(odds / np.repeat(np.add.reduceat(odds, starts), sizes))

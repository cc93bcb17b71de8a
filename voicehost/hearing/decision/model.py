"""The fitted model: a softmax over the candidates of a weighted sum of each one's features."""

import csv
import math
from functools import cache
from pathlib import Path

from voicehost import paths
from voicehost.hearing.decision.candidates import Kind
from voicehost.hearing.decision.features import Features

Coefficients = dict[Kind, Features]


def file_for(tier: str) -> Path:
    """Returns the tier's table, with a row for each feature and a column for each kind of candidate."""
    return paths.COEFFICIENTS / f"{tier}.tsv"


@cache
def coefficients(tier: str) -> Coefficients:
    with file_for(tier).open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    return {kind: {row["feature"]: float(row[kind]) for row in rows} for kind in Kind}


def probabilities(kinds: list[Kind], rows: list[Features], weights: Coefficients) -> list[float]:
    """Returns each candidate's probability. A feature counts for nothing until it has been fitted."""
    scores = [
        sum(weights[kind].get(name, 0) * value for name, value in row.items())
        for kind, row in zip(kinds, rows, strict=True)
    ]
    odds = [math.exp(score - max(scores)) for score in scores]
    return [one / sum(odds) for one in odds]

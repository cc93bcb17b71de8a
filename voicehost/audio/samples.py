"""Sample types, and measures of level."""

from dataclasses import dataclass

import numpy as np
import soxr
from numpy.typing import NDArray

Samples = NDArray[np.int16]

RATE = 16_000  # Hz, for everything on the capture side.
FULL_SCALE = 32_768
CLIPPING = 31_500


@dataclass(frozen=True, eq=False)
class Clip:
    samples: Samples
    rate: int

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate

    def at(self, rate: int) -> Samples:
        return to_samples(soxr.resample(self.samples.astype(np.float32), self.rate, rate))


def to_samples(signal: NDArray[np.floating]) -> Samples:
    return np.asarray(np.rint(signal).clip(-FULL_SCALE, FULL_SCALE - 1), np.int16)


def power(signal: NDArray[np.number]) -> float:
    return float(np.mean(np.square(signal, dtype=np.float64))) if len(signal) else 0.0


def decibels(signal: NDArray[np.number]) -> float:
    """Returns the RMS level in dBFS. Digital silence is -120."""
    return float(10 * np.log10(power(signal) / FULL_SCALE**2 + 1e-12))


def meter_level(signal: NDArray[np.number]) -> float:
    """Returns the level from 0, at -60 dBFS, to 1."""
    return max(0.0, 1 + decibels(signal) / 60)

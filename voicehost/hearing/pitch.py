"""Tells a child's voice from an adult's."""

import numpy as np

from voicehost.audio.samples import RATE, Samples

_CHILD_F0_HZ = 230
_LOW_PASS_HZ = 1500  # Above it there is more crockery than voice.
_MIN_LAG, _MAX_LAG = RATE // 450, RATE // 80


def is_childlike(frames: list[Samples]) -> bool:
    return _f0(frames) > _CHILD_F0_HZ


def _f0(frames: list[Samples]) -> float:
    """Returns F0 in Hz, from the autocorrelation of the loudest frames."""
    size = len(frames[0])
    spectra = np.abs(np.fft.rfft(np.array(frames) * np.hanning(size), 2 * size))
    spectra[:, _LOW_PASS_HZ * 2 * size // RATE :] = 0
    correlation = np.fft.irfft(spectra[np.argsort(np.square(spectra).sum(axis=1))[-7:]])
    lags = correlation[:, _MIN_LAG:_MAX_LAG].argmax(axis=1) + _MIN_LAG
    return RATE / float(np.median(lags))

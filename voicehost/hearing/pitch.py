"""Tells a child's voice from an adult's."""

import numpy as np

from voicehost.audio.samples import RATE, Samples

_CHILD_PITCH = 230
_VOICED = 1500
"""Above this many hertz there is more crockery than voice."""
_SHORTEST_PERIOD, _LONGEST_PERIOD = RATE // 450, RATE // 80


def is_childlike(frames: list[Samples]) -> bool:
    return pitch(frames) > _CHILD_PITCH


def pitch(frames: list[Samples]) -> float:
    """In hertz, from the delay at which the loudest frames are most like themselves."""
    size = len(frames[0])
    spectra = np.abs(np.fft.rfft(np.array(frames) * np.hanning(size), 2 * size))
    spectra[:, _VOICED * 2 * size // RATE :] = 0
    likeness = np.fft.irfft(spectra[np.argsort(np.square(spectra).sum(axis=1))[-7:]])
    periods = likeness[:, _SHORTEST_PERIOD:_LONGEST_PERIOD].argmax(axis=1) + _SHORTEST_PERIOD
    return RATE / float(np.median(periods))

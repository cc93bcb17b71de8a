"""Speech enhancement: undoes some of a room's colouring, smearing and reverberation.

The result sounds worse to a person. The constants were fitted to what the speech model makes of it.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from voicehost.audio.samples import RATE
from voicehost.hearing.recogniser import Waveform

_Grid = NDArray[np.floating]

_HOP, _FRAME, _FFT_SIZE, _BANDS = 160, 400, 512, 40
_WINDOW = np.hanning(_FRAME) ** 0.85
_TARGET_POINTS = (9.5, 15.5, 18.0, 16.5, 18.5)  # A usual voice's pre-emphasised log power, even in mels.
_EQ_WEIGHT, _PEAK_WEIGHT, _ONSET_WEIGHT = 0.38, 0.27, 0.46
_BLUR_BANDS, _BLUR_HOPS, _DECAY_PER_HOP = 10, 4, 0.8

_MELS = np.log1p(np.fft.rfftfreq(_FFT_SIZE, 1 / RATE) / 700)
_EDGES = np.linspace(np.log1p(20 / 700), np.log1p(7600 / 700), _BANDS + 2)
_PRE_EMPHASIS = np.abs(np.fft.rfft([1, -0.97], _FFT_SIZE)) ** 2
_FILTERBANK = _PRE_EMPHASIS * [np.interp(_MELS, _EDGES[at : at + 3], (0, 1, 0)) for at in range(_BANDS)]
_TO_BINS = np.array([np.interp(_MELS, _EDGES[1:-1], band) for band in np.eye(_BANDS)])
_TARGET = np.interp(np.linspace(0, 1, _BANDS), np.linspace(0, 1, len(_TARGET_POINTS)), _TARGET_POINTS)


def enhanced(sound: Waveform) -> Waveform:
    """Returns the enhanced sound. Takes a few seconds at most, at the recogniser's level."""
    padded = np.pad(sound, _FRAME, mode="reflect")
    spectra = np.fft.rfft(sliding_window_view(padded, _FRAME)[::_HOP] * _WINDOW, _FFT_SIZE)
    gains = _gains(np.abs(spectra) ** 2 @ _FILTERBANK.T + 1)
    frames = np.fft.irfft(spectra * np.exp(gains @ _TO_BINS / 2))[:, :_FRAME] * _WINDOW
    places = np.arange(len(frames))[:, None] * _HOP + np.arange(_FRAME)
    joined = np.bincount(places.ravel(), frames.ravel()) * (_HOP / np.square(_WINDOW).sum())
    return np.asarray(joined[_FRAME:][: len(sound)], np.float32)


def _gains(power: _Grid) -> _Grid:
    """Returns log gains, by frame and mel band."""
    levels = np.log(power)
    colouring = _blur(_BANDS, 1) @ (np.log(power.mean(axis=0)) - _TARGET)
    changes = _blur(len(levels), 1) @ (levels - levels.mean(axis=0))
    peaks = changes - changes @ _blur(_BANDS, _BLUR_BANDS).T
    onsets = (_blur(len(levels), _BLUR_HOPS) - _trail(len(levels))) @ levels
    return np.asarray(_PEAK_WEIGHT * peaks + _ONSET_WEIGHT * onsets - _EQ_WEIGHT * colouring)


def _blur(count: int, spread: float) -> _Grid:
    return _averaging(np.exp(-0.5 * (_distances(count) / spread) ** 2))


def _trail(count: int) -> _Grid:
    """Returns weights that average each frame's recent past. The first has only itself."""
    ago = _distances(count)
    ago[0, 0] = 1
    return _averaging((ago > 0) * _DECAY_PER_HOP ** np.abs(ago))


def _distances(count: int) -> NDArray[np.intp]:
    return np.subtract.outer(np.arange(count), np.arange(count))


def _averaging(weights: _Grid) -> _Grid:
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))

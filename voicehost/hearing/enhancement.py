"""Undoes some of what a room does to a voice: its colouring, its smearing and its ringing on.

The result sounds worse to a person. The constants were fitted to what the speech model makes of it.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from voicehost.audio.samples import RATE
from voicehost.hearing.recogniser import Waveform

_Grid = NDArray[np.floating]

_STEP, _LENGTH, _SIZE, _BANDS = 160, 400, 512, 40
_WINDOW = np.hanning(_LENGTH) ** 0.85
_USUAL_VOICE = (9.5, 15.5, 18.0, 16.5, 18.5)
"""The logarithm of its power at even steps of pitch, with the treble raised as the model raises it."""
_TOWARDS_USUAL, _SHARPEN_PITCH, _SHARPEN_TIME = 0.38, 0.27, 0.46
_WIDE, _SLOW, _RINGING = 10, 4, 0.8
"""A spread in bands, a spread in steps, and what is left of a sound after each step."""

_PITCHES = np.log1p(np.fft.rfftfreq(_SIZE, 1 / RATE) / 700)
_EDGES = np.linspace(np.log1p(20 / 700), np.log1p(7600 / 700), _BANDS + 2)
_TREBLE = np.abs(np.fft.rfft([1, -0.97], _SIZE)) ** 2
_INTO_BANDS = _TREBLE * [np.interp(_PITCHES, _EDGES[at : at + 3], (0, 1, 0)) for at in range(_BANDS)]
_OUT_OF_BANDS = np.array([np.interp(_PITCHES, _EDGES[1:-1], band) for band in np.eye(_BANDS)])
_USUAL = np.interp(np.linspace(0, 1, _BANDS), np.linspace(0, 1, len(_USUAL_VOICE)), _USUAL_VOICE)


def enhanced(sound: Waveform) -> Waveform:
    """For a few seconds at most, at the recogniser's loudness."""
    padded = np.pad(sound, _LENGTH, mode="reflect")
    spectra = np.fft.rfft(sliding_window_view(padded, _LENGTH)[::_STEP] * _WINDOW, _SIZE)
    gains = _gains(np.abs(spectra) ** 2 @ _INTO_BANDS.T + 1)
    pieces = np.fft.irfft(spectra * np.exp(gains @ _OUT_OF_BANDS / 2))[:, :_LENGTH] * _WINDOW
    places = np.arange(len(pieces))[:, None] * _STEP + np.arange(_LENGTH)
    joined = np.bincount(places.ravel(), pieces.ravel()) * (_STEP / np.square(_WINDOW).sum())
    return np.asarray(joined[_LENGTH:][: len(sound)], np.float32)


def _gains(power: _Grid) -> _Grid:
    """Logarithms, by time and band."""
    levels = np.log(power)
    colouring = _blur(_BANDS, 1) @ (np.log(power.mean(axis=0)) - _USUAL)
    changes = _blur(len(levels), 1) @ (levels - levels.mean(axis=0))
    peaks = changes - changes @ _blur(_BANDS, _WIDE).T
    rises = (_blur(len(levels), _SLOW) - _trail(len(levels))) @ levels
    return np.asarray(_SHARPEN_PITCH * peaks + _SHARPEN_TIME * rises - _TOWARDS_USUAL * colouring)


def _blur(count: int, spread: float) -> _Grid:
    return _averaging(np.exp(-0.5 * (_distances(count) / spread) ** 2))


def _trail(count: int) -> _Grid:
    """Averages what came just before each step. The first has only itself."""
    ago = _distances(count)
    ago[0, 0] = 1
    return _averaging((ago > 0) * _RINGING ** np.abs(ago))


def _distances(count: int) -> NDArray[np.intp]:
    return np.subtract.outer(np.arange(count), np.arange(count))


def _averaging(weights: _Grid) -> _Grid:
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))

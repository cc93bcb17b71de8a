"""Estimates the delay from the far end (speaker) to the near end (microphone)."""

from dataclasses import dataclass

import numpy as np
from numpy.fft import irfft, rfft
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from voicehost.audio.echo.kalman_filter import FRAME, WINDOW, Signal, Spectrum

_TAPS = 16  # On each side of the interpolation kernel.
_SPEECH_BINS = slice(8, 160)  # 200 Hz to 4 kHz.
_MIN_MAGNITUDE = 100.0


class RingBuffer:
    """A stream's latest samples, indexed from its start. What is not held reads as silence."""

    def __init__(self, length: int) -> None:
        self._length = length
        self._buffer = np.zeros(2 * length, np.float32)
        self._filled = length
        self.end = 0

    def add(self, samples: Signal) -> None:
        self.end += len(samples)
        samples = samples[-self._length :]
        if self._filled + len(samples) > len(self._buffer):
            self._buffer[: self._length] = self._buffer[self._filled - self._length : self._filled]
            self._filled = self._length
        self._buffer[self._filled : self._filled + len(samples)] = samples
        self._filled += len(samples)

    def last(self, length: int) -> Signal:
        return self._buffer[self._filled - length : self._filled]

    def before(self, end: int, length: int) -> Signal:
        stop = self._filled - (self.end - end)
        start = stop - length
        window = np.zeros(length, np.float32)
        held = self._buffer[max(0, start) : max(0, min(stop, self._filled))]
        window[max(0, -start) :][: len(held)] = held
        return window

    def interpolated(self, end: float, length: int) -> Signal:
        """Returns `before` for a fractional `end`, by sinc interpolation."""
        index = int(np.floor(end))
        offsets = np.arange(1 - _TAPS, _TAPS + 1) - (end - index)
        kernel = np.sinc(offsets) * np.cos(np.pi * offsets / (2 * _TAPS + 1)) ** 2
        wide = self.before(index + _TAPS, length + 2 * _TAPS - 1)
        return np.correlate(wide, kernel.astype(np.float32), "valid")


@dataclass(frozen=True)
class Match:
    lag: int  # Samples from the end of the near-end signal to the end of the far-end one.
    z_score: float


def coarse_delay(near: Signal, far: Signal, cancelled: Signal | None = None) -> Match:
    """Finds the delay to the nearest frame, by phase coherence in each bin.

    This gathers all the reflections within a frame, so it works even from across a room. Given the
    echo already `cancelled` from `near`, it ignores whatever is far quieter than that.
    """
    masked = 0.0 if cancelled is None else 0.3 * _max_filter(np.abs(_stft(cancelled)))
    near_unit, far_unit = _phases(_stft(near), _MIN_MAGNITUDE + masked), _phases(_stft(far), _MIN_MAGNITUDE)
    frames = near_unit.shape[1]
    match = np.abs(sliding_window_view(far_unit, frames, axis=1) @ near_unit.conj()[:, :, None]) ** 2
    chance = sliding_window_view(np.abs(far_unit) ** 2, frames, axis=1) @ (np.abs(near_unit) ** 2)[:, :, None]
    scores = (match - chance).sum(axis=(0, 2)) / np.sqrt((chance**2).sum(axis=(0, 2)) + 10)
    best = int(scores.argmax())
    return Match(len(far) - len(near) - best * FRAME, float(scores[best]))


def fine_delay(near: Signal, far: Signal, response: Signal) -> Match:
    """Finds the delay to the sample, by whitened cross-correlation, given the impulse response."""
    size = 1 << len(far).bit_length()
    cross = rfft(far, size) * rfft(response, size) * rfft(near * np.hanning(len(near)), size).conj()
    cross /= np.abs(cross) + 1e-9
    cross[size // 4 :] = 0  # Above 4 kHz there is too little speech to have learnt from.
    match = irfft(cross, size)
    best = int(match[: len(far) - len(near) + 1].argmax())
    return Match(len(far) - len(near) - best, float(match[best] / (match.std() + 1e-12)))


def _stft(signal: Signal) -> Spectrum:
    """Returns the speech band's spectra, as bins by frames."""
    frames = sliding_window_view(signal, 2 * FRAME)[::FRAME]
    return np.ascontiguousarray(rfft(frames * WINDOW)[:, _SPEECH_BINS].T)


def _phases(spectra: Spectrum, floor: NDArray[np.floating] | float) -> Spectrum:
    """Scales each bin to magnitude 1, or towards 0 below `floor`."""
    magnitudes = np.abs(spectra)
    return np.asarray(spectra * (magnitudes / (magnitudes**2 + floor**2)))


def _max_filter(magnitudes: NDArray[np.floating]) -> NDArray[np.floating]:
    padded = np.pad(magnitudes, 1, mode="edge")
    return np.asarray(sliding_window_view(padded, (3, 3)).max(axis=(2, 3)))

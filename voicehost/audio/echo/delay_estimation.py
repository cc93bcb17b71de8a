"""The last few seconds of a stream, and where in one stream another is to be found."""

from dataclasses import dataclass

import numpy as np
from numpy.fft import irfft, rfft
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from voicehost.audio.echo.kalman_filter import FRAME, WINDOW, Signal

_TAPS = 16  # On each side, for reading between samples.
_SPEECH_BAND = slice(8, 160)  # 200 Hz to 4 kHz.
_FAINT = 100.0


class History:
    """Positions count samples from the start of the stream. What is not held reads as silence."""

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

    def exactly_before(self, end: float, length: int) -> Signal:
        """The same for an end that lies between two samples."""
        whole = int(np.floor(end))
        offsets = np.arange(1 - _TAPS, _TAPS + 1) - (end - whole)
        kernel = np.sinc(offsets) * np.cos(np.pi * offsets / (2 * _TAPS + 1)) ** 2
        wide = self.before(whole + _TAPS, length + 2 * _TAPS - 1)
        return np.correlate(wide, kernel.astype(np.float32), "valid")


@dataclass(frozen=True)
class Match:
    lag: int
    """How long before the end of the longer signal the shorter one ends."""
    strength: float
    """In standard deviations above chance."""


def trace(part: Signal, whole: Signal, cancelled: Signal | None = None) -> Match:
    """Finds an echo to the nearest frame, by how steadily each pitch keeps in phase with the original.

    This gathers all the reflections within a frame, so it works even from across a room. Given the
    echo already `cancelled` from `part`, it ignores whatever is far quieter than that.
    """
    faint = _FAINT if cancelled is None else _FAINT + 0.3 * _smeared(np.abs(_spectra(cancelled)))
    heard, played = _phases(_spectra(part), faint), _phases(_spectra(whole), _FAINT)
    frames = heard.shape[1]
    agreement = np.abs(sliding_window_view(played, frames, axis=1) @ heard.conj()[:, :, None]) ** 2
    chance = sliding_window_view(np.abs(played) ** 2, frames, axis=1) @ (np.abs(heard) ** 2)[:, :, None]
    scores = (agreement - chance).sum(axis=(0, 2)) / np.sqrt((chance**2).sum(axis=(0, 2)) + 10)
    best = int(scores.argmax())
    return Match(len(whole) - len(part) - best * FRAME, float(scores[best]))


def pinpoint(part: Signal, whole: Signal, response: Signal) -> Match:
    """Finds an echo to the sample, by whitened cross-correlation, in a room whose response is known."""
    size = 1 << len(whole).bit_length()
    cross = rfft(whole, size) * rfft(response, size) * rfft(part * np.hanning(len(part)), size).conj()
    cross /= np.abs(cross) + 1e-9
    cross[size // 4 :] = 0  # Above 4 kHz there is too little speech to have learnt from.
    agreement = irfft(cross, size)
    best = int(agreement[: len(whole) - len(part) + 1].argmax())
    return Match(len(whole) - len(part) - best, float(agreement[best] / (agreement.std() + 1e-12)))


def _spectra(signal: Signal) -> NDArray[np.complexfloating]:
    """By pitch and then by frame."""
    frames = sliding_window_view(signal, 2 * FRAME)[::FRAME]
    return np.ascontiguousarray(rfft(frames * WINDOW)[:, _SPEECH_BAND].T)


def _phases(
    spectra: NDArray[np.complexfloating], faint: NDArray[np.floating] | float
) -> NDArray[np.complexfloating]:
    """Of size 1 wherever there is sound, and 0 where it is faint."""
    sizes = np.abs(spectra)
    return np.asarray(spectra * (sizes / (sizes**2 + faint**2)))


def _smeared(sizes: NDArray[np.floating]) -> NDArray[np.floating]:
    padded = np.pad(sizes, 1, mode="edge")
    return np.asarray(sliding_window_view(padded, (3, 3)).max(axis=(2, 3)))

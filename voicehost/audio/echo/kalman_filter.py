"""The linear AEC: estimates the echo path, and tracks the drift between two clocks.

Speex's and WebRTC's cancellers assume that one clock drives both the speaker and the microphone.
A USB microphone beside an HDMI speaker has two, so this pairs a partitioned-block frequency-domain
Kalman filter with a second, two-state Kalman filter for the timing.
"""

import numpy as np
from numpy.fft import irfft, rfft
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Signal = NDArray[np.float32]
Spectrum = NDArray[np.complexfloating]

FRAME = 320
PARTITIONS = 18
SPAN = (PARTITIONS + 1) * FRAME  # Far-end samples on which one frame's echo depends.

WINDOW = np.hanning(2 * FRAME).astype(np.float32)

# Timing goes by frequencies up to 2 kHz: a higher one can be a whole cycle out and look right.
_RADIANS = np.linspace(0, np.pi, FRAME + 1, dtype=np.float32)
_RADIANS[FRAME // 4 :] = 0
# The strongest echo is placed in the second or third partition; then a lively room dies away.
_DECAY = np.minimum(1, 0.55 ** np.arange(-2, PARTITIONS - 2, dtype=np.float32))[:, None] / 2
_PROCESS_NOISE = 1e-4  # The assumed change in the echo path per frame, as a share of its power.
_MIN_NOISE = float(FRAME)  # One step of a 16-bit sample.


class ClockTracker:
    """Tracks where in the far-end signal the present frame ends, and the clock drift."""

    MAX_DRIFT = 1e-3

    def __init__(self) -> None:
        self.position = 0.0
        self.drift = 0.0
        self._covariance = np.diag([0.0, 2e-4**2])

    def advance(self) -> None:
        self.position += FRAME * (1 + self.drift)
        step = np.array([[1.0, FRAME], [0.0, 1.0]])
        self._covariance = step @ self._covariance @ step.T + np.diag([3e-5, 8e-7**2])

    def jump(self, position: float) -> None:
        self.position = position
        self._covariance = np.diag([0.0, self._covariance[1, 1]])

    def add_uncertainty(self) -> None:
        self._covariance = self._covariance + np.diag([0.1, 5e-5**2])

    def correct(self, error: float, variance: float) -> None:
        gain = self._covariance[0] / (self._covariance[0, 0] + variance)
        self.position += float(gain[0] * error)
        self.drift = float(np.clip(self.drift + gain[1] * error, -self.MAX_DRIFT, self.MAX_DRIFT))
        self._covariance = self._covariance - np.outer(gain, self._covariance[0])


class EchoFilter:
    def __init__(self) -> None:
        self.clock = ClockTracker()
        self._weights = np.zeros((PARTITIONS, FRAME + 1), np.complex64)
        self._covariance = np.zeros((PARTITIONS, FRAME + 1), np.float32)
        self._noise = np.zeros(FRAME + 1, np.float32)

    def response(self) -> Signal:
        """Returns the estimated impulse response."""
        return np.asarray(irfft(self._weights)[:, :FRAME].ravel(), np.float32)

    def reset(self) -> None:
        self._weights[:] = 0

    def readapt(self, coupling: float) -> None:
        """Raises the covariances, to adapt afresh. `coupling` is echo power over far-end power."""
        self.clock.add_uncertainty()
        self._covariance = np.maximum(self._covariance, np.float32(coupling) * _DECAY)

    def cancel(self, frame: Signal, far_end: Signal) -> Signal:
        """Returns the frame less its echo, given the last `SPAN` aligned far-end samples."""
        blocks = rfft(sliding_window_view(far_end, 2 * FRAME)[::FRAME][::-1])
        echo = irfft((self._weights * blocks).sum(axis=0))[FRAME:]
        residual = np.asarray(frame - echo, np.float32)
        error = _spectrum(residual)
        self._noise += 0.5 * (np.abs(error) ** 2 + _MIN_NOISE - self._noise)
        self._track_clock(error, _spectrum(echo))
        self._adapt(error, blocks)
        return residual

    def _track_clock(self, error: Spectrum, echo: Spectrum) -> None:
        # An echo that comes a little early leaves a residual proportional to its own slope.
        slope = 1j * _RADIANS * echo
        precision = float(np.sum(np.abs(slope) ** 2 / self._noise))
        if precision > 1:
            offset = float(np.sum((error * slope.conj()).real / self._noise)) / precision
            self.clock.correct(offset, 3 / precision + 1e-5)

    def _adapt(self, error: Spectrum, blocks: Spectrum) -> None:
        power = blocks.real**2 + blocks.imag**2
        step = self._covariance / ((self._covariance * power).sum(axis=0) + self._noise)
        change = irfft(step * blocks.conj() * error)
        change[:, FRAME:] = 0  # Or the partitions would wrap round into each other.
        self._weights += rfft(change)
        self._covariance *= 1 - 0.25 * step * power
        self._covariance += _PROCESS_NOISE * (self._weights.real**2 + self._weights.imag**2)


def _spectrum(frame: NDArray[np.floating]) -> Spectrum:
    return rfft(np.concatenate([np.zeros_like(frame), frame]))

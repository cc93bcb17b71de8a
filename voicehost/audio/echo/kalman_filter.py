"""The linear part of echo cancellation: learns the room, and follows the drift between two clocks.

Speex's and WebRTC's cancellers assume that one clock drives both the speaker and the microphone.
A USB microphone beside an HDMI speaker has two, so this pairs a partitioned-block frequency-domain
Kalman filter with a second, two-state Kalman filter for the timing.
"""

import numpy as np
from numpy.fft import irfft, rfft
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Signal = NDArray[np.float32]

FRAME = 320
PARTITIONS = 18
SPAN = (PARTITIONS + 1) * FRAME
"""How much of the reference each frame's echo depends on."""

WINDOW = np.hanning(2 * FRAME).astype(np.float32)

# Timing goes by pitches up to 2 kHz: a higher one can be a whole cycle out and look right.
_RADIANS = np.linspace(0, np.pi, FRAME + 1, dtype=np.float32)
_RADIANS[FRAME // 4 :] = 0
# The strongest echo is placed in the second or third partition; then a lively room dies away.
_DECAY = np.minimum(1, 0.55 ** np.arange(-2, PARTITIONS - 2, dtype=np.float32))[:, None] / 2
_CHANGE = 1e-4  # How fast the room is assumed to change, as a share of its response in each frame.
_HISS = float(FRAME)  # One step of a 16-bit sample: nothing is ever known to be quieter.


class Timing:
    """Where in the reference the present frame ends, and how fast that moves."""

    MOST_DRIFT = 1e-3

    def __init__(self) -> None:
        self.position = 0.0
        self.drift = 0.0
        self._doubt = np.diag([0.0, 2e-4**2])

    def advance(self) -> None:
        self.position += FRAME * (1 + self.drift)
        step = np.array([[1.0, FRAME], [0.0, 1.0]])
        self._doubt = step @ self._doubt @ step.T + np.diag([3e-5, 8e-7**2])

    def jump(self, position: float) -> None:
        self.position = position
        self._doubt = np.diag([0.0, self._doubt[1, 1]])

    def unsettle(self) -> None:
        self._doubt = self._doubt + np.diag([0.1, 5e-5**2])

    def correct(self, error: float, variance: float) -> None:
        gain = self._doubt[0] / (self._doubt[0, 0] + variance)
        self.position += float(gain[0] * error)
        self.drift = float(np.clip(self.drift + gain[1] * error, -self.MOST_DRIFT, self.MOST_DRIFT))
        self._doubt = self._doubt - np.outer(gain, self._doubt[0])


class EchoFilter:
    def __init__(self) -> None:
        self.timing = Timing()
        self._weights = np.zeros((PARTITIONS, FRAME + 1), np.complex64)
        self._doubt = np.zeros((PARTITIONS, FRAME + 1), np.float32)
        self._noise = np.zeros(FRAME + 1, np.float32)

    def response(self) -> Signal:
        """The room's response to a click, as learnt so far."""
        return np.asarray(irfft(self._weights)[:, :FRAME].ravel(), np.float32)

    def forget(self) -> None:
        self._weights[:] = 0

    def relearn(self, coupling: float) -> None:
        """Doubts all it knows. `coupling` is the echo's power over the reference's."""
        self.timing.unsettle()
        self._doubt = np.maximum(self._doubt, np.float32(coupling) * _DECAY)

    def cancel(self, frame: Signal, reference: Signal) -> Signal:
        """The frame less its echo, given the last `SPAN` samples of the aligned reference."""
        blocks = rfft(sliding_window_view(reference, 2 * FRAME)[::FRAME][::-1])
        echo = irfft((self._weights * blocks).sum(axis=0))[FRAME:]
        residual = np.asarray(frame - echo, np.float32)
        error = _spectrum(residual)
        self._noise += 0.5 * (np.abs(error) ** 2 + _HISS - self._noise)
        self._follow_timing(error, _spectrum(echo))
        self._learn(error, blocks)
        return residual

    def _follow_timing(self, error: NDArray[np.complexfloating], echo: NDArray[np.complexfloating]) -> None:
        # An echo that comes a little early leaves a residual proportional to its own slope.
        slope = 1j * _RADIANS * echo
        evidence = float(np.sum(np.abs(slope) ** 2 / self._noise))
        if evidence > 1:
            earliness = float(np.sum((error * slope.conj()).real / self._noise)) / evidence
            self.timing.correct(earliness, 3 / evidence + 1e-5)

    def _learn(self, error: NDArray[np.complexfloating], blocks: NDArray[np.complexfloating]) -> None:
        strength = blocks.real**2 + blocks.imag**2
        step = self._doubt / ((self._doubt * strength).sum(axis=0) + self._noise)
        change = irfft(step * blocks.conj() * error)
        change[:, FRAME:] = 0  # Or the partitions would wrap round into each other.
        self._weights += rfft(change)
        self._doubt *= 1 - 0.25 * step * strength
        self._doubt += _CHANGE * (self._weights.real**2 + self._weights.imag**2)


def _spectrum(frame: NDArray[np.floating]) -> NDArray[np.complexfloating]:
    return rfft(np.concatenate([np.zeros_like(frame), frame]))

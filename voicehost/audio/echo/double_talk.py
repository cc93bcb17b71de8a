"""Analyses the AEC's residual: noise floor, ERLE, double talk and chimes."""

from collections import deque

import numpy as np
from numpy.fft import irfft, rfft

from voicehost.audio.echo.kalman_filter import FRAME, WINDOW, Signal
from voicehost.audio.samples import power

_SCALE = 1 / (FRAME * np.sum(WINDOW**2))
_VOWEL_BINS = slice(6, 160)  # 150 Hz to 4 kHz. Above it the room is learnt late, and an "s" slips through.
_SMOOTHING = np.array([0.25, 0.5, 0.25], np.float32)


def _power_spectrum(two_frames: Signal) -> Signal:
    """Returns the power in each bin, adding up to the mean power."""
    return np.asarray(np.abs(rfft(two_frames * WINDOW)) ** 2 * _SCALE, np.float32)


class NoiseFloor:
    """Estimates steady noise from the quieter of the last three seconds that held no echo."""

    HISTORY_FRAMES = 150

    def __init__(self) -> None:
        self._frames = np.zeros((self.HISTORY_FRAMES, FRAME), np.float32)
        self._count = 0
        self._measured_at = -self.HISTORY_FRAMES
        self._shape = np.zeros(FRAME // 2 + 1)
        self._power = 0.0
        self._random = np.random.default_rng(0)

    def add(self, frame: Signal, *, with_echo: bool) -> None:
        # A frame with echo in it can still show that a noise has stopped.
        if not with_echo or power(frame) < self.power / 2:
            self._frames[self._count % self.HISTORY_FRAMES] = frame
            self._count += 1

    @property
    def power(self) -> float:
        self._measure()
        return self._power

    def comfort_noise(self) -> Signal:
        """Returns noise like the room's. After true silence, its return would pass for speech."""
        self._measure()
        return np.asarray(
            irfft(self._shape * np.exp(2j * np.pi * self._random.random(len(self._shape)))), np.float32
        )

    def _measure(self) -> None:
        if self._count - self._measured_at >= 10:
            self._measured_at = self._count
            powers = np.square(self._frames[: max(1, self._count)]).mean(axis=1)
            quiet = np.argsort(powers)[: len(powers) // 5 + 1]
            self._power = float(powers[quiet].mean()) + 1
            self._shape = np.sqrt(np.mean(np.abs(rfft(self._frames[quiet])) ** 2, axis=0))


class ErleTracker:
    """Tracks echo return loss enhancement (ERLE) over recent frames of strong far-end speech."""

    MIN_FRAMES = 60
    CONVERGED_LEAK = 10 ** (-20 / 10)
    DIVERGED_LEAK = 10 ** (-17 / 10)

    def __init__(self) -> None:
        self._leaks: deque[float] = deque(maxlen=200)
        self.converged = False
        self.leak = 1.0  # The median share of the echo's power that gets through.

    def add(self, residual: float, echo: float, noise: float) -> None:
        # What the room's own noise hides cannot be mistaken for a player either.
        self._leaks.append(min(1.0, max(0.0, residual - 2 * noise) / (echo + 1)))
        while not self.converged and len(self._leaks) > self.MIN_FRAMES:  # Early failures don't count.
            self._leaks.popleft()
        self.leak = sorted(self._leaks)[len(self._leaks) // 2]
        self.converged = len(self._leaks) >= self.MIN_FRAMES and self.leak < (
            self.DIVERGED_LEAK if self.converged else self.CONVERGED_LEAK
        )

    def reset(self) -> None:
        self._leaks.clear()
        self.converged = False
        self.leak = 1.0


class DoubleTalkDetector:
    """Detects near-end sound: nothing else can exceed the echo in a bin."""

    ECHO_DECAY = 0.65  # In power per frame, in a lively room.
    ONSET_FRAMES = 4  # The sudden start of one of the host's words can fool a couple.
    HANGOVER_FRAMES = 12  # Bridges the gaps within a word.
    WORST_LEAK = 10 ** (-9 / 10)  # Just after a clatter has upset the canceller.

    def __init__(self) -> None:
        self._echo = np.zeros(FRAME + 1, np.float32)
        self._run = self._hangover = 0
        self.echo_power = 0.0
        self.late_echo = 0.0  # The most power that may be ringing on from beyond the filter's span.
        self.frames = 0  # Of near-end sound so far; 0 if there is none.

    def add(self, residual: Signal, echo: Signal, leak: float, noise: float) -> None:
        """Updates the decision from the last two frames of each signal."""
        smoothed = np.convolve(_power_spectrum(echo), _SMOOTHING, "same")
        self._echo = np.maximum(smoothed, self.ECHO_DECAY * self._echo)
        self.echo_power = float(self._echo.sum())
        self.late_echo = max(0.003 * self.echo_power, 0.88 * self.late_echo)
        spectrum = _power_spectrum(residual)[_VOWEL_BINS]
        near_end = float(spectrum[spectrum > self._echo[_VOWEL_BINS]].sum())
        threshold = min(0.4, max(6 * leak, 0.02)) * self.echo_power + self.late_echo + 2 * noise
        self._run = self._run + 1 if near_end > max(threshold, 0.3 * spectrum.sum()) else 0
        detected = self._run >= (1 if self.frames else self.ONSET_FRAMES)
        self._hangover = self.HANGOVER_FRAMES if detected else self._hangover - 1
        self.frames = self.frames + 1 if self._hangover > 0 else 0

    def may_be_echo(self, residual: Signal) -> bool:
        """True if the residual may be echo, which a clatter's hangover must not let through."""
        return not self._run and power(residual) < self.WORST_LEAK * self.echo_power


class ChimeDetector:
    """Detects the chimes just played by their frequencies, with no need of the echo path."""

    def __init__(self) -> None:
        self._played = np.zeros(FRAME + 1, np.float32)

    def add(self, two_frames: Signal) -> None:
        self._played += _power_spectrum(two_frames)

    def clear(self) -> None:
        self._played[:] = 0

    def dominate(self, two_frames: Signal) -> bool:
        if not self._played.any():
            return False
        heard, notes = _power_spectrum(two_frames), self._played > 0.003 * self._played.max()
        return bool(heard[notes].sum() > 4 * heard[~notes].sum())

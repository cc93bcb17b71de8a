"""Judges what the canceller leaves: whether it is coping, and whether a frame holds anybody else."""

from collections import deque

import numpy as np
from numpy.fft import irfft, rfft

from voicehost.audio.echo.kalman_filter import FRAME, WINDOW, Signal
from voicehost.audio.samples import power

_SCALE = 1 / (FRAME * np.sum(WINDOW**2))
_VOWELS = slice(6, 160)  # 150 Hz to 4 kHz. Above it the room is learnt late, and an "s" slips through.
_NEIGHBOURS = np.array([0.25, 0.5, 0.25], np.float32)


def spectrum_of(two_frames: Signal) -> Signal:
    """Power by pitch, adding up to the mean power."""
    return np.asarray(np.abs(rfft(two_frames * WINDOW)) ** 2 * _SCALE, np.float32)


class Background:
    """The room's steady noise, taken from the quieter of the last three seconds that held no echo."""

    LENGTH = 150

    def __init__(self) -> None:
        self._frames = np.zeros((self.LENGTH, FRAME), np.float32)
        self._count = 0
        self._measured_at = -self.LENGTH
        self._shape = np.zeros(FRAME // 2 + 1)
        self._power = 0.0
        self._random = np.random.default_rng(0)

    def add(self, frame: Signal, *, with_echo: bool) -> None:
        """A frame with echo in it can still show that a noise has stopped."""
        if not with_echo or power(frame) < self.power / 2:
            self._frames[self._count % self.LENGTH] = frame
            self._count += 1

    @property
    def power(self) -> float:
        self._measure()
        return self._power

    def filler(self) -> Signal:
        """Noise like the room's. After a sudden true silence, the noise's return would seem to be speech."""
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


class Record:
    """How much was left over in each recent frame in which the host's voice was strong."""

    ENOUGH = 60
    EARNED = 10 ** (-20 / 10)
    LOST = 10 ** (-17 / 10)

    def __init__(self) -> None:
        self._leaks: deque[float] = deque(maxlen=200)
        self.coping = False
        self.leak = 1.0
        """The usual share of the echo's power that gets through."""

    def add(self, residual: float, echo: float, background: float) -> None:
        # What the room's own noise hides cannot be mistaken for a player either.
        self._leaks.append(min(1.0, max(0.0, residual - 2 * background) / (echo + 1)))
        while not self.coping and len(self._leaks) > self.ENOUGH:  # Early failures are not held against it.
            self._leaks.popleft()
        self.leak = sorted(self._leaks)[len(self._leaks) // 2]
        self.coping = len(self._leaks) >= self.ENOUGH and self.leak < (
            self.LOST if self.coping else self.EARNED
        )

    def forget(self) -> None:
        self._leaks.clear()
        self.coping = False
        self.leak = 1.0


class Others:
    """Whether anybody but the host is making a sound: only they can outdo the echo at any pitch."""

    FADE = 0.65  # What is left of an echo's power a frame later, in a lively room.
    ONSET = 4  # Frames in a row. The sudden start of one of the host's words can fool a couple.
    HOLD = 12  # Frames, to bridge the gaps within a word.
    WORST_LEAK = 10 ** (-9 / 10)  # Just after a clatter has upset the canceller.

    def __init__(self) -> None:
        self._echo = np.zeros(FRAME + 1, np.float32)
        self._run = self._held = 0
        self.echo_power = 0.0
        self.late_echo = 0.0
        """The most that may be ringing on from longer ago than the canceller reaches."""
        self.lasted = 0
        """For how many frames they have been there; 0 if they are not."""

    def add(self, residual: Signal, echo: Signal, leak: float, background: float) -> None:
        """Takes the last two frames of each signal."""
        self._echo = np.maximum(np.convolve(spectrum_of(echo), _NEIGHBOURS, "same"), self.FADE * self._echo)
        self.echo_power = float(self._echo.sum())
        self.late_echo = max(0.003 * self.echo_power, 0.88 * self.late_echo)
        left = spectrum_of(residual)[_VOWELS]
        foreign = float(left[left > self._echo[_VOWELS]].sum())
        least = min(0.4, max(6 * leak, 0.02)) * self.echo_power + self.late_echo + 2 * background
        self._run = self._run + 1 if foreign > max(least, 0.3 * left.sum()) else 0
        self._held = self.HOLD if self._run >= (1 if self.lasted else self.ONSET) else self._held - 1
        self.lasted = self.lasted + 1 if self._held > 0 else 0

    def may_be_echo(self, residual: Signal) -> bool:
        """Or a clatter between the host's words would hold the door open for the next one."""
        return not self._run and power(residual) < self.WORST_LEAK * self.echo_power


class Notes:
    """The pitches of the short sounds just played, which need no knowledge of the room."""

    def __init__(self) -> None:
        self._played = np.zeros(FRAME + 1, np.float32)

    def add(self, two_frames: Signal) -> None:
        self._played += spectrum_of(two_frames)

    def clear(self) -> None:
        self._played[:] = 0

    def dominate(self, two_frames: Signal) -> bool:
        if not self._played.any():
            return False
        heard, notes = spectrum_of(two_frames), self._played > 0.003 * self._played.max()
        return bool(heard[notes].sum() > 4 * heard[~notes].sum())

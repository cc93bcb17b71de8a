"""Keeps the host's own sounds from its ears, while letting players interrupt whenever that is safe.

The guard cancels the echo and watches how well that goes. While it is coping, it passes on whatever
is somebody else's. Otherwise the ears are shut from the host's first word until the last has reached
the microphone. It knows no clock but the samples that it is given.
"""

import math

import numpy as np

from voicehost.audio.echo.canceller import LEAD, LONGEST_DELAY, Canceller
from voicehost.audio.echo.double_talk import Background, Notes, Others, Record
from voicehost.audio.echo.kalman_filter import FRAME, Signal
from voicehost.audio.samples import CLIPPING, RATE, Samples, power, to_samples

RINGING = LEAD + 7 * FRAME
"""How long the ears stay shut after the last word. Whatever rings on beyond that is filtered out."""
REVERBERATION = 30 * FRAME
FORGET_DELAY_AFTER = 120 * RATE
MOST_WAITING = 15 * FRAME
STRONG = 300.0**2

# In frames.
SEARCH_EVERY = 12
CHECK_EVERY = 4
SOFT_START = 9
LONGEST_INTERRUPTION = 100


class EchoGuard:
    def __init__(self) -> None:
        self._canceller = Canceller()
        self._played = self._canceller.played
        self._record = Record()
        self._background = Background()
        self._others = Others()
        self._notes = Notes()
        self._waiting = np.zeros(0, np.float32)
        self._withheld: list[Signal] = []
        self._speech_end = self._notes_end = -FORGET_DELAY_AFTER
        self._unaccompanied = 0  # Samples captured since the speaker last reported.
        self._frames = 0
        self.speaking = False

    @property
    def coping(self) -> bool:
        """Whether players can be heard over the host."""
        return self._record.coping

    @property
    def delay(self) -> float | None:
        """Seconds from the speaker to the microphone, if an echo has been found."""
        canceller = self._canceller
        return (self._played.end - canceller.position + LEAD) / RATE if canceller.aligned else None

    @property
    def reduction(self) -> float:
        """By how many decibels the echo is being reduced, leaving aside what the room's noise hides."""
        return -10 * math.log10(max(self._record.leak, 1e-4))

    def played(self, samples: Samples, speech: bool) -> None:
        """Takes all that the speaker is given, silence included."""
        self._canceller.play(samples.astype(np.float32), speech)
        self._unaccompanied = 0
        self.speaking = speech
        if speech:
            self._speech_end = self._played.end
        elif samples.any():
            self._notes_end = self._played.end
            self._notes.add(self._played.last(2 * FRAME))

    def captured(self, samples: Samples) -> list[Samples | None]:
        """Gives frames fit for the listener, with None for each that it must not hear."""
        self._waiting = np.concatenate([self._waiting, samples], dtype=np.float32)
        frames: list[Signal | None] = []
        while len(self._waiting) >= FRAME and self._in_step():
            frame, self._waiting = self._waiting[:FRAME], self._waiting[FRAME:]
            frames += self._clean(frame)
        return [None if frame is None else to_samples(frame) for frame in frames]

    def lose_step(self) -> None:
        """There has been a gap in one of the streams."""
        self._canceller.lose_step()
        self._record.forget()

    @property
    def _last_sound(self) -> int:
        return max(self._speech_end, self._notes_end)

    def _in_step(self) -> bool:
        """False while the microphone's samples are ahead of the speaker's, which come by another thread."""
        canceller, quiet_for = self._canceller, self._played.end - self._last_sound
        behind = self._played.end - canceller.position
        early = behind < 0 and quiet_for < RATE  # A long silence is reported late, and that is harmless.
        if early and len(self._waiting) < MOST_WAITING:
            return False
        if canceller.aligned and (early or abs(behind) > 2 * LONGEST_DELAY or quiet_for > FORGET_DELAY_AFTER):
            self.lose_step()
        self._unaccompanied += FRAME
        if self._unaccompanied > LONGEST_DELAY:  # There is no speaker, but time must pass.
            canceller.play(np.zeros(FRAME, np.float32), speech=False)
            self.speaking = False
        return True

    def _clean(self, frame: Signal) -> list[Signal | None]:
        residual = self._canceller.cancel(frame, self._last_sound)
        # The earliest played sample that may be arriving only now.
        earliest = self._canceller.position if self._canceller.confirmed else self._played.end - LONGEST_DELAY
        echoing = earliest - self._last_sound < REVERBERATION
        self._background.add(residual, with_echo=echoing)
        if earliest - self._notes_end > REVERBERATION:
            self._notes.clear()
        only_notes = self._notes.dominate(self._canceller.residuals.last(2 * FRAME))
        if echoing or self._played.end - self._last_sound < LONGEST_DELAY:
            self._look_for_others(only_notes)
        if self._played.end - self._speech_end < LONGEST_DELAY + REVERBERATION:
            self._review(residual)
        if earliest - self._speech_end < RINGING and not self.coping:
            self._withheld.clear()
            return [None]
        if echoing and self._others.may_be_echo(residual):
            residual = self._background.filler()
        if only_notes or (echoing and self._only_echo()):
            return self._withhold(residual)
        withheld, self._withheld = self._withheld, []
        return [*(held if self._others.lasted else self._background.filler() for held in withheld), residual]

    def _withhold(self, residual: Signal) -> list[Signal | None]:
        """The latest frames are kept a moment, for they may prove to be the soft start of a player's word."""
        self._withheld.append(residual)
        if len(self._withheld) <= SOFT_START:
            return []
        del self._withheld[0]
        return [self._background.filler()]

    def _only_echo(self) -> bool:
        """Nobody else is there, and what is left of the echo might be heard above the room's noise."""
        left = self._others.echo_power * (0.02 if self.coping else 0.5) + self._others.late_echo
        return not self._others.lasted and left > self._background.power

    def _look_for_others(self, only_notes: bool) -> None:
        left, heard = self._canceller.residuals.last(2 * FRAME), self._canceller.captured.last(2 * FRAME)
        clipped = np.abs(heard).max() > CLIPPING  # Then no canceller can do its usual job.
        background = math.inf if only_notes else self._background.power
        self._others.add(left, heard - left, 1.0 if clipped else self._record.leak, background)

    def _review(self, residual: Signal) -> None:
        """Keeps the record and the delay up to date, and withdraws trust at the first sign of a leak."""
        canceller, record = self._canceller, self._record
        # What never lets up may be the speaker's distortion, but not if there is no echo to distort.
        limit = LONGEST_INTERRUPTION if canceller.aligned else math.inf
        interrupted = self.coping and 0 < self._others.lasted < limit
        if self._voice_is_strong() and not interrupted:
            record.add(power(residual), self._others.echo_power, self._background.power)
        self._frames += 1
        if self._frames % CHECK_EVERY == 0 and self.coping and self._others.lasted and canceller.is_leaking():
            record.forget()
            canceller.confirmed = False
            canceller.relearn()
        unsure = not self.coping or not canceller.confirmed
        if self._frames % SEARCH_EVERY == 0 and unsure and canceller.search():
            record.forget()

    def _voice_is_strong(self) -> bool:
        if self._canceller.aligned:
            return power(self._played.before(int(self._canceller.position) - LEAD, 2 * FRAME)) > STRONG
        # With the delay unknown, only a stretch that has been all speech is sure to be audible by now.
        return all(power(stretch) > STRONG for stretch in self._played.last(LONGEST_DELAY).reshape(3, -1))

"""Keeps the speaker's stream in step with the microphone's, and takes the echo out of the latter."""

from voicehost.audio.echo.delay_estimation import History, pinpoint, trace
from voicehost.audio.echo.kalman_filter import FRAME, SPAN, EchoFilter, Signal
from voicehost.audio.samples import RATE, power

LONGEST_DELAY = 45 * FRAME
LEAD = 2 * FRAME
"""Where the strongest echo is put in the filter, leaving room for weaker ones that come sooner."""
SEARCH_LENGTH = RATE
CHECK_LENGTH = 20 * FRAME
FOUND = 9.0
SUSPECT = 7.0
SAME_ROOM = 15.0
SMALLEST_SLIP = 8
"""In samples. Anything less is left to the filter's own timing, which jumps would only upset."""


class Canceller:
    def __init__(self) -> None:
        self.played = History(3 * RATE)
        self.spoken = History(3 * RATE)
        """The same without the short sounds: a steady note matches itself at any delay."""
        self.captured = History(SEARCH_LENGTH)
        self.residuals = History(CHECK_LENGTH)
        self.aligned = False
        self.confirmed = False
        """The delay has been found twice, in different sound."""
        self._filter = EchoFilter()
        self._found_at = 0

    @property
    def position(self) -> float:
        """The latest of the played samples that can have reached the microphone."""
        return self._filter.timing.position if self.aligned else self.played.end

    @property
    def drift(self) -> float:
        return self._filter.timing.drift

    def play(self, samples: Signal, speech: bool) -> None:
        self.played.add(samples)
        self.spoken.add(samples * speech)

    def lose_step(self) -> None:
        self.aligned = self.confirmed = False

    def cancel(self, frame: Signal, last_sound: int) -> Signal:
        """The frame less its echo. `last_sound` is the position at which the speaker fell silent."""
        self.captured.add(frame)
        if self.aligned:
            self._filter.timing.advance()
            if self.position - last_sound < SPAN:
                frame = self._filter.cancel(frame, self.played.exactly_before(self.position, SPAN))
        self.residuals.add(frame)
        return frame

    def is_leaking(self) -> bool:
        """Whether the loud part of what was left just now is the speaker's sound, at any delay."""
        played = self.spoken.last(CHECK_LENGTH + LONGEST_DELAY)
        left = self.residuals.last(CHECK_LENGTH)
        return trace(left, played, self.captured.last(CHECK_LENGTH) - left).strength > SUSPECT

    def relearn(self) -> None:
        """The room has changed, or the volume."""
        played = self.played.before(int(self.position) - LEAD, SEARCH_LENGTH)
        self._filter.relearn(min(100.0, power(self.captured.last(SEARCH_LENGTH)) / (power(played) + 1e4)))

    def search(self) -> bool:
        """Looks for the echo afresh, and says whether it had moved."""
        heard, played = self.captured.last(SEARCH_LENGTH), self.spoken.last(SEARCH_LENGTH + LONGEST_DELAY)
        rough = trace(heard, played)
        if rough.strength < FOUND:
            return False
        exact = pinpoint(heard, played, self._filter.response())
        known_room = exact.strength > SAME_ROOM
        position = self.played.end - (exact.lag if known_room else rough.lag - LEAD)
        if self.aligned and abs(position - self.position) <= (SMALLEST_SLIP if known_room else 1.5 * LEAD):
            self.confirmed |= self.captured.end - self._found_at >= SEARCH_LENGTH
            if self.is_leaking():
                self.relearn()
            return False
        if not known_room:
            self._filter.forget()
        self._filter.timing.jump(position)
        self.aligned, self.confirmed, self._found_at = True, known_room, self.captured.end
        self.relearn()
        return True

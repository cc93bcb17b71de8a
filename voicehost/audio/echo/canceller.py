"""Aligns the far-end (speaker) stream with the near-end (microphone) one, and cancels the echo."""

from voicehost.audio.echo.delay_estimation import RingBuffer, coarse_delay, fine_delay
from voicehost.audio.echo.kalman_filter import FRAME, SPAN, EchoFilter, Signal
from voicehost.audio.samples import RATE, power

MAX_DELAY = 45 * FRAME  # In samples.
LEAD = 2 * FRAME  # Samples into the filter at which the strongest echo is put: weaker ones come sooner.
SEARCH_SAMPLES = RATE
CHECK_SAMPLES = 20 * FRAME
ECHO_Z = 9.0
LEAK_Z = 7.0
SAME_PATH_Z = 15.0
MIN_JUMP_SAMPLES = 8  # Less is left to the clock tracker, which jumps would only upset.


class Canceller:
    def __init__(self) -> None:
        self.far_end = RingBuffer(3 * RATE)
        self.far_speech = RingBuffer(3 * RATE)  # No chimes: a steady note matches itself at any delay.
        self.near_end = RingBuffer(SEARCH_SAMPLES)
        self.residuals = RingBuffer(CHECK_SAMPLES)
        self.aligned = False
        self.confirmed = False  # The delay has been found twice, in different sound.
        self._filter = EchoFilter()
        self._found_at = 0

    @property
    def position(self) -> float:
        """The latest far-end sample that can have reached the microphone."""
        return self._filter.clock.position if self.aligned else self.far_end.end

    def play(self, samples: Signal, speech: bool) -> None:
        self.far_end.add(samples)
        self.far_speech.add(samples * speech)

    def lose_sync(self) -> None:
        self.aligned = self.confirmed = False

    def cancel(self, frame: Signal, last_sound: int) -> Signal:
        """Returns the frame less its echo. `last_sound` is the position at which the far end fell silent."""
        self.near_end.add(frame)
        if self.aligned:
            self._filter.clock.advance()
            if self.position - last_sound < SPAN:
                frame = self._filter.cancel(frame, self.far_end.interpolated(self.position, SPAN))
        self.residuals.add(frame)
        return frame

    def is_leaking(self) -> bool:
        """True if the loud part of the latest residual is far-end speech, at any delay."""
        far = self.far_speech.last(CHECK_SAMPLES + MAX_DELAY)
        residual = self.residuals.last(CHECK_SAMPLES)
        return coarse_delay(residual, far, self.near_end.last(CHECK_SAMPLES) - residual).z_score > LEAK_Z

    def readapt(self) -> None:
        """Makes the filter adapt afresh, after a change of echo path or volume."""
        far = self.far_end.before(int(self.position) - LEAD, SEARCH_SAMPLES)
        self._filter.readapt(min(100.0, power(self.near_end.last(SEARCH_SAMPLES)) / (power(far) + 1e4)))

    def search(self) -> bool:
        """Estimates the delay afresh, and returns whether it had changed."""
        near, far = self.near_end.last(SEARCH_SAMPLES), self.far_speech.last(SEARCH_SAMPLES + MAX_DELAY)
        coarse = coarse_delay(near, far)
        if coarse.z_score < ECHO_Z:
            return False
        fine = fine_delay(near, far, self._filter.response())
        same_path = fine.z_score > SAME_PATH_Z
        position = self.far_end.end - (fine.lag if same_path else coarse.lag - LEAD)
        if self.aligned and abs(position - self.position) <= (MIN_JUMP_SAMPLES if same_path else 1.5 * LEAD):
            self.confirmed |= self.near_end.end - self._found_at >= SEARCH_SAMPLES
            if self.is_leaking():
                self.readapt()
            return False
        if not same_path:
            self._filter.reset()
        self._filter.clock.jump(position)
        self.aligned, self.confirmed, self._found_at = True, same_path, self.near_end.end
        self.readapt()
        return True

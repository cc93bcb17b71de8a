"""Feeds the listener through the echo guard."""

from voicehost.audio.echo.guard import EchoGuard
from voicehost.audio.samples import Samples
from voicehost.hearing.endpointing import Listener
from voicehost.language.expectation import Expectation
from voicehost.protocol.events import Heard, SpeechBegan


class GuardedListener:
    def __init__(self, listener: Listener) -> None:
        self.guard = EchoGuard()
        self.expectation: Expectation | None = None
        self.open = False
        self.listener = listener

    def expect(self, prompt: int, expectation: Expectation | None) -> list[SpeechBegan | Heard]:
        self.expectation = expectation
        dropped = [] if expectation else self._shut()
        self.listener.expect(prompt, expectation)
        return dropped

    def captured(self, samples: Samples) -> list[SpeechBegan | Heard]:
        events = []
        for frame in self.guard.captured(samples):
            if frame is None or self.expectation is None:
                events += self._shut()
            else:
                self.open = True
                events += self.listener.feed(frame)
        return events

    def gap(self) -> list[SpeechBegan | Heard]:
        """Resets after some of the microphone's samples are lost."""
        self.guard.lose_sync()
        return self._shut()

    def _shut(self) -> list[SpeechBegan | Heard]:
        was_open, self.open = self.open, False
        return [*self.listener.interrupt()] if was_open else []

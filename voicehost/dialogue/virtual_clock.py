"""Runs a conversation with no real time or sound, for `voicehost hear`, the tests and the benchmarks."""

from collections import deque
from collections.abc import Callable, Coroutine
from typing import Any

from voicehost.dialogue.stage import Conversation, Stage
from voicehost.protocol.effects import Cue, Effect
from voicehost.protocol.events import Event, Reached, TimePassed


class VirtualClock:
    """Steps a script, and passes each step's effects to `perform`. The host's speech takes no time."""

    def __init__(
        self, stage: Stage, script: Coroutine[Any, Any, None], perform: Callable[[list[Effect]], None]
    ) -> None:
        self.now = 0.0
        self.speaking = False
        """While set, cues are reached only through `finish_speaking`."""
        self._conversation = Conversation(stage, script)
        self._perform = perform
        self._cues: deque[int] = deque()
        self._dispatch(self._conversation.start(self.now))

    @property
    def deadline(self) -> float | None:
        return self._conversation.deadline

    def send(self, event: Event) -> None:
        self._dispatch(self._conversation.step(event, self.now))

    def advance_to(self, moment: float) -> None:
        """Moves time on, stopping at each of the script's deadlines on the way."""
        while self.deadline is not None and self.deadline <= moment:
            self.now = max(self.now, self.deadline)
            self.send(TimePassed())
        self.now = moment

    def finish_speaking(self, cues: int | None = None) -> None:
        """Sends `Reached` for that many pending cues, or for all."""
        for _ in range(len(self._cues) if cues is None else cues):
            if self._cues:
                self.send(Reached(self._cues.popleft()))

    def _dispatch(self, effects: list[Effect]) -> None:
        self._perform(effects)
        self._cues += (effect.number for effect in effects if isinstance(effect, Cue))
        if not self.speaking:
            self.finish_speaking()

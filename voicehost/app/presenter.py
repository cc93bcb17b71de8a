"""Carries out the dialogue's effects, so that screens and events never run ahead of the voice."""

import itertools
from collections import deque
from collections.abc import Callable, Iterable
from typing import Protocol

from voicehost.language.expectation import Expectation
from voicehost.language.text.spoken import spoken_form
from voicehost.protocol.effects import (
    Effect,
    Emit,
    Hush,
    Listen,
    Play,
    Prepare,
    Rest,
    Say,
    SetVoice,
    Show,
    Sound,
    Timed,
    Untimed,
)


class Audio(Protocol):
    def say(self, text: str) -> None: ...
    def play(self, sound: Sound) -> None: ...
    def rest(self, seconds: float) -> None: ...
    def cue(self, number: int) -> None: ...
    def hush(self) -> None: ...
    def prepare(self, texts: Iterable[str]) -> None: ...
    def set_voice(self, volume: int, pace: int) -> None: ...
    def listen(self, prompt: int, expectation: Expectation | None) -> None: ...


class Presenter:
    """Speech is queued at once, so that the voice can render ahead. The rest goes to `release` in time."""

    def __init__(self, audio: Audio | None, release: Callable[[Timed | Untimed], None]) -> None:
        self._audio = audio
        self._release = release
        self._held: deque[tuple[int, Timed]] = deque()
        self._numbers = itertools.count(1)

    def present(self, effects: Iterable[Effect]) -> None:
        spoken = False
        for effect in effects:
            if isinstance(effect, Show) and not spoken and not self._holds_a_scene():
                # It answers a tap, which must show at once even if the host is still reading.
                self._release(effect)
            elif isinstance(effect, Timed):
                self._hold(effect)
            elif isinstance(effect, Untimed):
                self._release(effect)
            spoken |= isinstance(effect, Say)
            if self._audio:
                self._sound(self._audio, effect)

    def reached(self, number: int) -> None:
        while self._held and self._held[0][0] <= number:
            self._release(self._held.popleft()[1])

    def _holds_a_scene(self) -> bool:
        return any(isinstance(effect, Show) for _, effect in self._held)

    def _hold(self, effect: Timed) -> None:
        if self._audio is None:
            self._release(effect)
            return
        number = next(self._numbers)
        self._held.append((number, effect))
        self._audio.cue(number)

    def _sound(self, audio: Audio, effect: Effect) -> None:
        match effect:
            case Say():
                audio.say(_aloud(effect))
            case Prepare(lines):
                audio.prepare([_aloud(line) for line in lines])
            case Play(sound):
                audio.play(sound)
            case Rest(seconds):
                audio.rest(seconds)
            case SetVoice(volume, pace):
                audio.set_voice(volume, pace)
            case Listen(prompt, expectation):
                audio.listen(prompt, expectation)
            case Hush():
                audio.hush()
                self._skip_ahead()

    def _skip_ahead(self) -> None:
        """What happened still happened; but lines now go unsaid, and a prompt cut short is not waiting."""
        held, self._held = self._held, deque()
        for _, effect in held:
            if not isinstance(effect, Say) and not (isinstance(effect, Emit) and effect.event == "waiting"):
                self._release(effect)


def _aloud(line: Say) -> str:
    return spoken_form(line.text, line.respellings)

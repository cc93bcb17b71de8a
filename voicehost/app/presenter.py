"""Carries out the dialogue's effects, so that screens and events never run ahead of the voice."""

import itertools
from collections import deque
from collections.abc import Callable, Iterable

from voicehost.audio.voice.playback import PlaybackQueue
from voicehost.language.text.spoken import spoken_form
from voicehost.protocol.effects import (
    Effect,
    Emit,
    Hush,
    Play,
    Prepare,
    Rest,
    Say,
    SetVoice,
    Show,
    Timed,
    Untimed,
)


class Presenter:
    """Queues speech at once, to render ahead, and passes other effects to `release` in step with it."""

    def __init__(self, playback: PlaybackQueue | None, release: Callable[[Timed | Untimed], None]) -> None:
        self._playback = playback
        self._release = release
        self._held: deque[tuple[int, Timed]] = deque()
        self._numbers = itertools.count(1)

    def present(self, effects: Iterable[Effect]) -> None:
        spoken = False
        for effect in effects:
            if isinstance(effect, Show) and not spoken and not self._holds_scene():
                # It answers a tap, which must show at once even if the host is still reading.
                self._release(effect)
            elif isinstance(effect, Timed):
                self._hold(effect)
            elif isinstance(effect, Untimed):
                self._release(effect)
            spoken |= isinstance(effect, Say)
            if self._playback:
                self._play(self._playback, effect)

    def reached(self, number: int) -> None:
        while self._held and self._held[0][0] <= number:
            self._release(self._held.popleft()[1])

    def _holds_scene(self) -> bool:
        return any(isinstance(effect, Show) for _, effect in self._held)

    def _hold(self, effect: Timed) -> None:
        if self._playback is None:
            self._release(effect)
            return
        number = next(self._numbers)
        self._held.append((number, effect))
        self._playback.cue(number)

    def _play(self, playback: PlaybackQueue, effect: Effect) -> None:
        match effect:
            case Say():
                playback.say(_aloud(effect))
            case Prepare(lines):
                playback.prepare([_aloud(line) for line in lines])
            case Play(sound):
                playback.play(sound)
            case Rest(seconds):
                playback.rest(seconds)
            case SetVoice(volume, pace):
                playback.set_voice(volume, pace)
            case Hush():
                playback.hush()
                self._release_held()

    def _release_held(self) -> None:
        """Releases what an interruption left held, except unsaid lines and the `waiting` event."""
        held, self._held = self._held, deque()
        for _, effect in held:
            if not isinstance(effect, Say) and not (isinstance(effect, Emit) and effect.event == "waiting"):
                self._release(effect)


def _aloud(line: Say) -> str:
    return spoken_form(line.text, line.respellings)

"""All of the host's sound behind one object. Only `start` and `close` ever wait."""

import ctypes
import platform
from collections.abc import Callable, Iterable
from pathlib import Path

from voicehost.audio.devices import device_settings
from voicehost.audio.faults import Faults
from voicehost.audio.voice.fallback import VoiceFallback
from voicehost.audio.voice.playback import PlaybackQueue
from voicehost.audio.voice.renderer import Renderer
from voicehost.hearing.capture import CaptureThread
from voicehost.hearing.whisper.second_opinion import is_wanted
from voicehost.language.expectation import Expectation
from voicehost.protocol.effects import Sound
from voicehost.protocol.events import Event


class AudioSystem:
    """`post` and `notice` are called from several threads, and must not block."""

    def __init__(
        self,
        post: Callable[[Event], None],
        notice: Callable[[str], None],
        *,
        mic: str | None,
        speaker: str | None,
        voice: str | None,
        model: Path | None,
        second_opinion: bool | None = None,
    ) -> None:
        try:
            remembered = device_settings.recall()
        except device_settings.SettingsError as error:
            notice(str(error))
            remembered = device_settings.DeviceSettings()
        self._wants_second_opinion = is_wanted(second_opinion, voice)
        self._faults = Faults(post, notice)
        self._renderer = Renderer(VoiceFallback(voice, self._faults))
        self._capture = CaptureThread(post, self._faults, mic or remembered.microphone, model)
        self._playback = PlaybackQueue(
            post, self._renderer, self._faults, speaker or remembered.speaker, self._capture.played
        )

    def start(self) -> None:
        """Returns when all that can work is ready. Whatever cannot is a notice and a `Trouble`."""
        _spare_memory()
        self._renderer.start()
        self._capture.start()
        self._playback.speaker.start()
        for ready in (self._renderer.loaded, self._capture.loaded, self._playback.speaker.tried):
            while not ready.wait(0.2):  # On Windows, Ctrl-C cannot end an unlimited wait.
                pass
        if self._wants_second_opinion:
            self._capture.seek_second_opinion()

    def say(self, text: str) -> None:
        """Queues text that is already in its spoken form."""
        self._playback.say(text)

    def play(self, sound: Sound) -> None:
        self._playback.play(sound)

    def rest(self, seconds: float) -> None:
        self._playback.rest(seconds)

    def cue(self, number: int) -> None:
        """Posts `Reached` once all that is queued has been played or dropped: always, and in order."""
        self._playback.cue(number)

    def hush(self) -> None:
        self._playback.hush()

    def prepare(self, texts: Iterable[str]) -> None:
        """Renders lines that may be said soon, whenever the voice has nothing else to do."""
        self._playback.prepare(texts)

    def set_voice(self, volume: int, pace: int) -> None:
        """Each in steps from -3 to 3, for what is queued from now on."""
        self._playback.set_voice(volume, pace)

    def listen(self, prompt: int, expectation: Expectation | None) -> None:
        """With None, nothing reaches the recogniser."""
        self._capture.listen(prompt, expectation)

    @property
    def level(self) -> float:
        """The microphone's level, from 0 to 1."""
        return self._capture.level

    @property
    def hearing(self) -> bool:
        """Whether a player would be heard right now."""
        return self._capture.hearing

    def close(self) -> None:
        self._faults.silence()
        self._capture.close()
        self._playback.speaker.close()
        self._renderer.close()


def _spare_memory() -> None:
    """glibc would give each thread a heap, and keep big buffers once freed, at some 15 MB for each habit."""
    m_mmap_threshold, m_arena_max = -3, -8
    if platform.system() == "Linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(m_arena_max, 1)
        mallopt(m_mmap_threshold, 64 * 1024)

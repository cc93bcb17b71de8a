"""Wires the microphone, recognisers, voice and speaker together."""

import ctypes
import platform
from collections.abc import Callable
from functools import partial
from pathlib import Path

from voicehost.audio.devices import device_settings
from voicehost.audio.faults import Faults
from voicehost.audio.voice.fallback import VoiceFallback
from voicehost.audio.voice.playback import PlaybackQueue
from voicehost.audio.voice.renderer import Renderer
from voicehost.hearing import tiers, vosk, whisper
from voicehost.hearing.capture import CaptureThread
from voicehost.protocol.events import Event


class AudioSystem:
    """Owns all sound, in and out. It calls `post` and `notice` from several threads: they must not block."""

    def __init__(
        self,
        post: Callable[[Event], None],
        notice: Callable[[str], None],
        *,
        mic: str | None,
        speaker: str | None,
        voice: str | None,
        model: Path | None,
        hearing: tiers.Tier | None = None,
        second_opinion: bool | None = None,
    ) -> None:
        try:
            saved = device_settings.load()
        except device_settings.SettingsError as error:
            notice(str(error))
            saved = device_settings.DeviceSettings()
        self._tiers = whisper.allowed(hearing, second_opinion, voice)
        self._faults = faults = Faults(post, notice)
        self._renderer = Renderer(VoiceFallback(voice, faults))
        self.capture = CaptureThread(post, faults, mic or saved.microphone, partial(vosk.load, model))
        self.playback = PlaybackQueue(
            post, self._renderer, faults, speaker or saved.speaker, self.capture.played
        )

    def start(self) -> None:
        """Starts every part and waits for it. One that fails is a notice and a `Trouble`."""
        _limit_malloc()
        self._renderer.start()
        self.capture.start()
        self.playback.speaker.start()
        for ready in (self._renderer.loaded, self.capture.loaded, self.playback.speaker.tried):
            while not ready.wait(0.2):  # On Windows, Ctrl-C cannot end an unlimited wait.
                pass
        self.capture.add_second_pass(partial(tiers.choose, self._tiers, whisper.load, self._faults.notice))

    def close(self) -> None:
        self._faults.silence()
        self.capture.close()
        self.playback.speaker.close()
        self._renderer.close()


def _limit_malloc() -> None:
    """Stops glibc from giving each thread a heap, and from keeping big buffers. Each saves some 15 MB."""
    m_mmap_threshold, m_arena_max = -3, -8
    if platform.system() == "Linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(m_arena_max, 1)
        mallopt(m_mmap_threshold, 64 * 1024)

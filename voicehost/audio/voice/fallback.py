"""Keeps a working TTS voice: the chosen one, or the other when that fails."""

import threading
import time
from collections.abc import Callable

from voicehost import models
from voicehost.audio.faults import Faults
from voicehost.audio.samples import Clip
from voicehost.audio.voice.tts import SYSTEM, Voice, VoiceError, piper_installed
from voicehost.protocol.events import Fault

RETRY_SECS = 60.0
ESPEAK_FIX = "On Debian, Ubuntu or a Pi, install it with: sudo apt install espeak-ng"


def open_voice(name: str, *, download: bool) -> Voice:
    """Starts the system's voice or one of Piper's, without waiting for it to load."""
    if name == SYSTEM:
        return Voice()
    if not piper_installed():
        raise VoiceError("Piper is not installed. Run scripts/play to install it, or choose --voice system")
    try:
        return Voice(models.piper_voice(name, download=download))
    except (models.ModelError, OSError) as error:
        raise VoiceError(str(error).rstrip(".")) from error


def voices_to_try(name: str | None) -> list[str]:
    """Returns the chosen voice, then its fallback if there is one."""
    usual = models.DEFAULT_VOICE if piper_installed() else SYSTEM
    first = SYSTEM if name and name.casefold() == SYSTEM else name or usual
    return list(dict.fromkeys([first, usual if first == SYSTEM else SYSTEM]))


def failure_message(name: str, error: VoiceError) -> str:
    if name == SYSTEM:
        return f"The system voice is not working: {error}. {ESPEAK_FIX}"
    return f"The voice {name} is not working: {error}."


class VoiceFallback:
    """Renders with whichever voice works. Only `close` may be called from a second thread."""

    def __init__(self, name: str | None, faults: Faults) -> None:
        self._names = voices_to_try(name)
        self._faults = faults
        self._voice: Voice | None = None
        self.name = self._names[0]
        self._retry_at = 0.0
        self._closed = False
        self._lock = threading.Lock()

    def load(self) -> None:
        self._with_fallback(Voice.load, download=True)

    def render(self, text: str, speed: float) -> Clip | None:
        """Returns the speech, or None if no voice works."""
        return self._with_fallback(lambda voice: voice.render(text, speed), download=False)

    def close(self) -> None:
        with self._lock:
            self._closed = True
        self._discard()

    def _with_fallback(self, job: Callable[[Voice], Clip | None], *, download: bool) -> Clip | None:
        if time.monotonic() < self._retry_at:
            return None
        # The last try is a fresh process of the first: a voice that crashed once may well work again.
        others = [name for name in self._names if name != self.name]
        for name in [self.name, *others, *([self.name] if self._voice else [])]:
            try:
                result = job(self._voice or self._start(name, download=download))
            except VoiceError as error:
                self._discard()
                self._report(failure_message(name, error))
            else:
                self._recovered()
                return result
        self._retry_at = time.monotonic() + RETRY_SECS
        return None

    def _start(self, name: str, *, download: bool) -> Voice:
        voice = open_voice(name, download=download)
        with self._lock:
            if self._closed:
                voice.close()
                raise VoiceError("the host is closing")
            self._voice, self.name = voice, name
        return voice

    def _discard(self) -> None:
        with self._lock:
            if self._voice:
                self._voice.close()
            self._voice = None

    def _report(self, message: str) -> None:
        if Fault.VOICE_FAILED not in self._faults:
            self._faults.began(Fault.VOICE_FAILED, message)
        elif not self._retry_at:  # A retry that fails is no news.
            self._faults.notice(message)

    def _recovered(self) -> None:
        """Announces recovery, but only from silence: a fallback has already said the lost line."""
        if self._retry_at:
            self._retry_at = 0.0
            self._faults.ended(Fault.VOICE_FAILED, f"The {self.name} voice is working again.")

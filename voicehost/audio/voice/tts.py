"""Piper and the system's TTS engine behind one interface."""

import io
import re
import time
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray

from voicehost.audio.child_process import ChildError, ChildProcess
from voicehost.audio.samples import FULL_SCALE, Clip, to_samples
from voicehost.audio.voice import tts_process

SYSTEM = "system"
LOAD_TIMEOUT_SECS = 60.0
MIN_TIMEOUT_SECS = 6.0
TARGET_RMS = 0.12  # Of every sentence, so that either voice can stand in for the other.


class VoiceError(Exception):
    """The voice is missing, crashed or hung."""


def piper_installed() -> bool:
    return find_spec("piper") is not None


class Voice:
    """Piper with the given .onnx model, or else the system's voice, in a process of its own."""

    def __init__(self, piper_model: Path | None = None) -> None:
        self._secs_per_char = 0.0
        self._ready = False
        try:
            self._child = ChildProcess(
                tts_process.__name__, *(["piper", str(piper_model)] if piper_model else [SYSTEM])
            )
        except ChildError as error:
            raise VoiceError(str(error)) from error

    def __enter__(self) -> "Voice":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def load(self) -> None:
        """Waits until the voice can speak."""
        if not self._ready:
            self._receive(LOAD_TIMEOUT_SECS)
            self._ready = True

    def render(self, text: str, speed: float = 1.0) -> Clip:
        """Returns speech with no silence at either end. One call at a time."""
        self.load()
        text = "".join(char if char.isprintable() else " " for char in text).strip()
        if not any(char.isalnum() for char in text):
            return Clip(np.zeros(0, np.int16), 22_050)
        started = time.monotonic()
        self._child.send("render", text, speed)
        sound = self._receive(self._timeout(text))
        # A short text costs mostly overhead, so it counts as a longer one.
        self._secs_per_char = (time.monotonic() - started) / (len(text) + 20)
        try:
            signal, rate = soundfile.read(io.BytesIO(sound), dtype="float32", always_2d=True)
        except soundfile.SoundFileError as error:
            raise VoiceError("it made no usable sound") from error
        if not signal.any() and re.search("[A-Za-z]", text):
            raise VoiceError("it made only silence")
        return Clip(to_samples(_levelled(_trimmed(signal[:, 0], rate)) * FULL_SCALE), rate)

    def close(self) -> None:
        self._child.close()

    def _timeout(self, text: str) -> float:
        """Returns the seconds to allow: several times the last render's, as slow is not hung."""
        per_char = 8 * self._secs_per_char if self._secs_per_char else 0.4
        return max(MIN_TIMEOUT_SECS, per_char * (len(text) + 20))

    def _receive(self, timeout: float) -> bytes:
        try:
            return b"".join(self._child.receive(timeout)[1:])
        except ChildError as error:
            self.close()  # Its answer, if it ever came, would be taken for the next one.
            raise VoiceError(str(error)) from error


def _trimmed(signal: NDArray[np.float32], rate: int) -> NDArray[np.float32]:
    loud = np.flatnonzero(np.abs(signal) > 0.01 * np.abs(signal).max(initial=0))
    if not len(loud):
        return signal[:0]
    margin = rate // 100
    return signal[max(0, loud[0] - margin) : loud[-1] + 2 * margin]


def _levelled(signal: NDArray[np.float32]) -> NDArray[np.float32]:
    if not len(signal):
        return signal
    scaled = signal * (TARGET_RMS / np.sqrt(np.mean(signal**2)))
    return np.asarray(np.tanh(scaled), np.float32)  # Soft clipping.

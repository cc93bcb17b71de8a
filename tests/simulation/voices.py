"""Synthetic players: real speech synthesisers, giving what a 16 kHz microphone would."""

import functools
import io
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

RATE = 16_000
VOICES = ("rms", "slt", "awb")
"""flite's American man, American woman and Scottish man: quick, and always installed for the tests."""


@functools.lru_cache(maxsize=512)
def speak(text: str, voice: str = VOICES[0]) -> NDArray[np.int16]:
    """Says the text in one of `VOICES`, "espeak", or a downloaded Piper voice. The array is read-only."""
    if voice in VOICES:
        samples, rate = _flite(text, voice)
    elif voice == "espeak":
        samples, rate = _espeak(text)
    else:
        samples, rate = _piper(text, voice)
    resampled = soxr.resample(samples, rate, RATE)
    clip: NDArray[np.int16] = (resampled * (16_000 / max(np.abs(resampled).max(), 1e-3))).astype(np.int16)
    clip.flags.writeable = False
    return clip


def silence(seconds: float) -> NDArray[np.int16]:
    return np.zeros(round(seconds * RATE), np.int16)


def _flite(text: str, voice: str) -> tuple[NDArray[np.float32], int]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "speech.wav"
        subprocess.run(["flite", "-voice", voice, "-t", text, "-o", path], check=True)
        samples, rate = soundfile.read(path, dtype="float32")
    return samples, rate


def _espeak(text: str) -> tuple[NDArray[np.float32], int]:
    command = ["espeak-ng", "-v", "en-us", "-s", "150", "--stdout"]
    wav = subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout
    samples, rate = soundfile.read(io.BytesIO(wav), dtype="float32")
    return samples, rate


def _piper(text: str, voice: str) -> tuple[NDArray[np.float32], int]:
    chunks = list(_piper_voice(voice).synthesize(text))
    return np.concatenate([chunk.audio_float_array for chunk in chunks]), chunks[0].sample_rate


@functools.cache
def _piper_voice(name):
    import json

    import onnxruntime
    from piper import PiperConfig, PiperVoice

    from voicehost import paths

    model = paths.downloads() / f"{name}.onnx"
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    config = PiperConfig.from_dict(json.loads(model.with_suffix(".onnx.json").read_text(encoding="utf-8")))
    return PiperVoice(onnxruntime.InferenceSession(model, options), config)

"""Vosk itself: one model, and decoders that turn sound into the likeliest words."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import vosk
from numpy.typing import NDArray

from voicehost.audio.samples import RATE

Words = tuple[str, ...]
Sound = NDArray[np.float32]
"""On the scale of 16-bit samples, but free to exceed it."""

_ALTERNATIVES = 24


@dataclass(frozen=True)
class Hypothesis:
    words: Words
    score: float
    """A log likelihood: only its difference from another reading of the same sound means anything."""


class Model:
    def __init__(self, folder: Path) -> None:
        vosk.SetLogLevel(-2)
        self._model = vosk.Model(str(folder))

    def decoder(self, phrases: str) -> "Decoder":
        """For a JSON list of phrases."""
        return Decoder(vosk.KaldiRecognizer(self._model, RATE, phrases))


class Decoder:
    def __init__(self, kaldi: vosk.KaldiRecognizer) -> None:
        self._kaldi = kaldi
        self._kaldi.SetMaxAlternatives(_ALTERNATIVES)

    def accept(self, sound: Sound) -> None:
        # Vosk's Python class leaves out its C interface for floats, which can be amplified without clipping.
        floats = vosk._ffi.from_buffer("float[]", sound)
        vosk._c.vosk_recognizer_accept_waveform_f(self._kaldi._handle, floats, len(sound))

    def finish(self) -> list[Hypothesis]:
        """The likeliest readings, best first. The decoder is then ready for another utterance."""
        found = json.loads(self._kaldi.FinalResult()).get("alternatives", ())
        return [Hypothesis(tuple(one["text"].split()), one["confidence"]) for one in found] or [
            Hypothesis((), 0)
        ]

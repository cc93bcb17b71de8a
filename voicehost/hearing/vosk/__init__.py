"""The streaming first pass: Vosk, with a grammar for each prompt. Only `load` imports its library."""

from pathlib import Path

from voicehost import models
from voicehost.hearing.recogniser import StreamingRecogniser


def load(folder: Path | None = None) -> StreamingRecogniser:
    """Loads the model in `folder`, or else the usual one. Raises `ModelError` if it is missing or damaged."""
    from voicehost.hearing.vosk.recogniser import Vosk

    return Vosk(models.speech_model(folder))

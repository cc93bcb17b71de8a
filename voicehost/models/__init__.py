"""The speech models and voices: their catalogue, download and preparation."""

from voicehost.models.installation import (
    DEFAULT_VOICE,
    ModelError,
    piper_voice,
    second_opinion_model,
    speech_model,
)

__all__ = ["DEFAULT_VOICE", "ModelError", "piper_voice", "second_opinion_model", "speech_model"]

"""The speech models and voices: their catalogue, download and preparation."""

from voicehost.models.installation import (
    DEFAULT_VOICE,
    ModelError,
    piper_voice,
    sentence_model,
    speech_model,
    whisper_model,
)

__all__ = ["DEFAULT_VOICE", "ModelError", "piper_voice", "sentence_model", "speech_model", "whisper_model"]

"""The optional second pass: Whisper, run by CTranslate2, which is imported only by `load`."""

from importlib.util import find_spec

from voicehost import models
from voicehost.audio.voice.tts import SYSTEM
from voicehost.hearing import tiers
from voicehost.hearing.decision.interpreter import SecondPass
from voicehost.language.requests import matcher


def is_installed() -> bool:
    return all(map(find_spec, ("ctranslate2", "onnxruntime", "safetensors", "tokenizers")))


def allowed(named: tiers.Tier | None, second_opinion: bool | None, voice: str | None) -> list[tiers.Tier]:
    """Returns the tiers to try. Unless told otherwise, the system voice is the sign of a small machine."""
    return tiers.allowed(named, second_opinion, is_installed() and (voice or "").casefold() != SYSTEM)


def load(size: str, *, download: bool = True) -> SecondPass:
    """Loads "tiny" or "base", or raises `ModelError` with the cause and the fix."""
    if not is_installed():
        raise models.ModelError("Whisper is not installed. Run scripts/play doctor to install it.")
    requests, folder = matcher.load(download=download), models.whisper_model(size, download=download)
    try:
        from voicehost.hearing.whisper.recogniser import Whisper

        return SecondPass(Whisper(size, folder), requests)
    except Exception as error:  # CTranslate2's and ONNX Runtime's errors are of many kinds.
        fix = "Delete that folder and start the host online, or use --hearing vosk."
        raise models.ModelError(f"The speech model in {folder} will not load: {error}. {fix}") from error

"""The optional second pass: Whisper, run by CTranslate2, which is imported only by `load`."""

from importlib.util import find_spec

from voicehost import models
from voicehost.audio.voice.tts import SYSTEM
from voicehost.hearing.recogniser import Recogniser


def is_installed() -> bool:
    return all(map(find_spec, ("ctranslate2", "safetensors", "tokenizers")))


def is_wanted(choice: bool | None, voice: str | None) -> bool:
    """Returns the user's choice; without one, the system voice is taken as the sign of a small machine."""
    return is_installed() and (voice or "").casefold() != SYSTEM if choice is None else choice


def load(*, download: bool = True) -> Recogniser:
    """Loads the model, or raises `ModelError` with the cause, the fix and the cost of going without."""
    try:
        return _load(download)
    except models.ModelError as error:
        raise models.ModelError(f"{error} The host will hear less well in a noisy room.") from error


def _load(download: bool) -> Recogniser:
    if not is_installed():
        raise models.ModelError("Whisper is not installed. Run scripts/play doctor to install it.")
    folder = models.second_opinion_model(download=download)
    try:
        from voicehost.hearing.whisper.recogniser import Whisper

        return Whisper(folder)
    except Exception as error:  # CTranslate2's errors are of many kinds.
        fix = "Delete that folder and start the host online, or use --no-second-opinion."
        raise models.ModelError(f"The speech model in {folder} will not load: {error}. {fix}") from error

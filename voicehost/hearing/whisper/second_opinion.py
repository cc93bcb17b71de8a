"""Whether Whisper is to be used, and loading it. The host can always do without."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from voicehost import models
from voicehost.audio.voice.tts import SYSTEM

if TYPE_CHECKING:
    from voicehost.hearing.whisper.recogniser import Whisper

WITHOUT = "The host will hear less well in a noisy room."


def is_installed() -> bool:
    return all(map(find_spec, ("ctranslate2", "safetensors")))


def is_wanted(choice: bool | None, voice: str | None) -> bool:
    """Unless the user has chosen, the system voice is taken as the sign of a small machine."""
    return is_installed() and (voice or "").casefold() != SYSTEM if choice is None else choice


def load(*, download: bool = True) -> "Whisper":
    if not is_installed():
        raise models.ModelError("Whisper is not installed. Run scripts/play doctor to install it.")
    folder = models.second_opinion_model(download=download)
    try:
        from voicehost.hearing.whisper.recogniser import Whisper

        return Whisper(folder)
    except Exception as error:  # CTranslate2's errors are of many kinds.
        cure = "Delete that folder and start the host online, or use --no-second-opinion."
        raise models.ModelError(f"The speech model in {folder} will not load: {error}. {cure}") from error

"""The microphone and the speaker that `voicehost doctor` remembered, by name."""

import os
import tempfile
from pathlib import Path

import msgspec

from voicehost import paths

FORMAT = 1


class SettingsError(Exception):
    """The file of chosen devices cannot be read or written."""


class NewerSettingsError(SettingsError):
    pass


class DeviceSettings(msgspec.Struct, frozen=True):
    microphone: str | None = None
    speaker: str | None = None
    format: int = FORMAT


class _Versioned(msgspec.Struct):
    format: int


def _file() -> Path:
    return paths.home() / "devices.json"


def recall() -> DeviceSettings:
    try:
        stored = _file().read_bytes()
        if msgspec.json.decode(stored, type=_Versioned).format > FORMAT:
            raise NewerSettingsError(f"{_file()} is from a newer voicehost. Upgrade, or delete the file.")
        return msgspec.json.decode(stored, type=DeviceSettings)
    except (FileNotFoundError, NotADirectoryError):
        return DeviceSettings()
    except (OSError, ValueError, msgspec.DecodeError) as error:
        raise SettingsError(
            f"{_file()} cannot be read ({error}). Choose again with voicehost doctor."
        ) from error


def remember(chosen: DeviceSettings) -> None:
    """Replaces the file in one step, unless it is of a newer format."""
    try:
        recall()
    except NewerSettingsError:
        raise
    except SettingsError:
        pass  # Choosing again is the cure for a damaged file.
    try:
        paths.home().mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=paths.home()) as folder:
            draft = Path(folder) / "draft"
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                file.write(msgspec.json.encode(chosen))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(_file())
    except OSError as error:
        raise SettingsError(f"The choice could not be saved in {paths.home()}: {error.strerror}.") from error

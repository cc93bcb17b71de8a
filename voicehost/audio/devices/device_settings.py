"""Keeps the names of the microphone and speaker chosen in `voicehost doctor`, in devices.json."""

from contextlib import suppress

import msgspec

from voicehost import json_files, paths

FORMAT = 1
_FILE_NAME = "devices.json"


class SettingsError(Exception):
    """The file cannot be read or written. The message says why, and what to do."""


class DeviceSettings(msgspec.Struct, frozen=True):
    microphone: str | None = None
    speaker: str | None = None
    format: int = FORMAT


def load() -> DeviceSettings:
    try:
        return _read()
    except (FileNotFoundError, NotADirectoryError):
        return DeviceSettings()
    except (OSError, ValueError) as error:
        fix = "Choose again with voicehost doctor."
        raise SettingsError(f"{paths.home() / _FILE_NAME} cannot be read ({error}). {fix}") from error


def save(settings: DeviceSettings) -> None:
    """Replaces the file, even a damaged one, unless it is of a newer format."""
    with suppress(OSError, ValueError):
        _read()
    try:
        json_files.write(paths.home() / _FILE_NAME, settings)
    except OSError as error:
        raise SettingsError(f"The choice could not be saved in {paths.home()}: {error.strerror}.") from error


def _read() -> DeviceSettings:
    path = paths.home() / _FILE_NAME
    try:
        return json_files.read(path, DeviceSettings, FORMAT)
    except json_files.NewerFormat:
        raise SettingsError(f"{path} is from a newer voicehost. Upgrade, or delete the file.") from None

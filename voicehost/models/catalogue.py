"""Reads models/catalogue.toml: where each model comes from, and its files' sizes and checksums."""

import tomllib

import msgspec

from voicehost import paths

WHISPER_SECONDS = 6
"""Whisper's input window. Its usual 30 s cost ten times as much; given much less, it loops."""


class File(msgspec.Struct, frozen=True):
    name: str
    size: int
    sha256: str

    @property
    def local_name(self) -> str:
        return self.name.rpartition("/")[2]


class Model(msgspec.Struct, frozen=True):
    name: str
    licence: str
    addresses: tuple[str, ...]
    files: tuple[File, ...]


class Catalogue(msgspec.Struct, frozen=True):
    speech: Model
    voices: tuple[Model, ...]
    whisper: dict[str, Model]
    """By size."""
    sentences: Model


def catalogue() -> Catalogue:
    return msgspec.convert(tomllib.loads(paths.MODEL_CATALOGUE.read_text(encoding="utf-8")), Catalogue)

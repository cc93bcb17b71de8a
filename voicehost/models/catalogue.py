"""Reads models/catalogue.toml: where each model comes from, and its files' sizes and checksums."""

import tomllib
from dataclasses import dataclass

import msgspec

from voicehost import paths

WHISPER_SECONDS = 6
"""Whisper's input window. Its usual 30 s cost ten times as much; given much less, it loops."""


@dataclass(frozen=True)
class File:
    name: str
    size: int
    sha256: str


@dataclass(frozen=True)
class Model:
    name: str
    licence: str
    addresses: tuple[str, ...]
    files: tuple[File, ...]


@dataclass(frozen=True)
class Catalogue:
    speech: Model
    voices: tuple[Model, ...]
    second_opinion: Model


def catalogue() -> Catalogue:
    return msgspec.convert(tomllib.loads(paths.MODEL_CATALOGUE.read_text(encoding="utf-8")), Catalogue)

"""Reads the cases file and the recordings that it names."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

import msgspec
import numpy as np
import soundfile
import soxr

from voicehost.audio.samples import FULL_SCALE, RATE, Samples, to_samples
from voicehost.language.expectation import Choice, OpenAnswer

_Text = str | int | float
"""A year or a sum may well be written without quotation marks."""


class CaseError(Exception):
    """The case can't be run, for the reason given."""


class Case(msgspec.Struct, frozen=True):
    id: Any
    mode: Literal["choice", "confer", "open", "idle"]
    audio: str | None = None
    text: str | None = None
    question: str | None = None
    options: tuple[_Text, ...] | None = None
    answer: _Text | None = None
    accept: tuple[_Text, ...] | None = None

    def __post_init__(self) -> None:
        if (self.audio is None) == (self.text is None):
            raise ValueError("a case needs either `audio` or `text`")
        if self.mode in ("choice", "confer") and (
            len(self.options or ()) < 2 or not all(_texts(self.options))
        ):
            raise ValueError(f"mode `{self.mode}` needs two or more `options`, none of them blank")
        if self.mode == "open" and (self.answer is None or not str(self.answer).strip()):
            raise ValueError("mode `open` needs an `answer`")

    @property
    def asked(self) -> Choice | OpenAnswer | None:
        if self.mode == "idle":
            return None
        if self.mode == "open":
            return OpenAnswer(str(self.answer), _texts(self.accept), self.question or "")
        return Choice(_texts(self.options), self.question or "", lock_in=self.mode == "confer")


def _texts(values: tuple[_Text, ...] | None) -> tuple[str, ...]:
    return tuple(str(value).strip() for value in values or ())


def parse(line: bytes) -> Case:
    try:
        return msgspec.json.decode(line.decode("utf-8-sig"), type=Case)
    except UnicodeDecodeError:
        raise CaseError("the line is not UTF-8 text") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise CaseError(str(error)) from None


def recording(path: Path) -> Iterator[Samples]:
    """Yields the file in blocks of 16 kHz mono, as a microphone would."""
    try:
        with path.open("rb") as stream, soundfile.SoundFile(stream) as file:
            resampler = soxr.ResampleStream(file.samplerate, RATE, 1)
            for block in file.blocks(file.samplerate, dtype="float32", always_2d=True):
                yield to_samples(resampler.resample_chunk(np.nan_to_num(block).mean(axis=1) * FULL_SCALE))
            yield to_samples(resampler.resample_chunk(np.zeros(0, np.float32), last=True))
    except soundfile.LibsndfileError as error:
        raise CaseError(f"{path} is not a readable WAV or FLAC file: {error.error_string}") from None
    except (OSError, ValueError) as error:
        raise CaseError(f"can't read {path}: {getattr(error, 'strerror', error)}") from None

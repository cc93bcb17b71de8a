"""The benchmark's sound: recordings, synthetic speech, and the kitchen that they are played in."""

import csv
import hashlib
import os
import random
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from tests.simulation.voices import speak
from voicehost.audio.samples import RATE, Samples
from voicehost.language.text.spoken import spoken_form

VOICES = ("rms", "slt", "awb", "en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high")
_NOISE_DB = _TALK_DB = -10
_BEFORE, _AFTER, _TALK_AFTER, _SOFT_EDGE = RATE * 6 // 10, RATE, 3 * RATE, RATE // 25


@dataclass(frozen=True)
class Synthetic:
    text: str
    voice: str
    speed: float = 1.0
    """As on a tape, so the pitch moves too."""


@dataclass(frozen=True)
class Breaths:
    """Utterances one after another, with a pause between them."""

    parts: tuple[Path | Synthetic, ...]
    pause_secs: float


@dataclass(frozen=True)
class OverTalk:
    """An utterance over other talk, which begins before it and goes on after it."""

    voice: Path | Synthetic
    talk: Path | Breaths
    lead_secs: float


Source = Path | Synthetic | Breaths | OverTalk


def table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def fingerprint(source: Source) -> str:
    """Returns a hash that is the same on every machine, for a file name or a seed."""
    name = source.name if isinstance(source, Path) else re.sub(r"\w*Path\('[^']*/", "", repr(source))
    return hashlib.blake2b(name.encode(), digest_size=10).hexdigest()


def load(source: Source, cache: Path) -> tuple[Samples, slice]:
    """Returns the sound, with a little silence on either side, and where the player speaks in it."""
    if isinstance(source, OverTalk):
        return _mixed(source, cache)
    if isinstance(source, Breaths):
        pause = (0, round(source.pause_secs * RATE))
        samples = np.concatenate([np.pad(_trimmed(part, cache), pause) for part in source.parts])
    else:
        path = source if isinstance(source, Path) else _synthesised(source, cache)
        samples = soundfile.read(path, dtype="int16")[0]
    samples = np.pad(samples, (_BEFORE, _AFTER))
    return samples, speech_span(samples)


def _trimmed(source: Source, cache: Path) -> Samples:
    samples, span = load(source, cache)
    return samples[span.start - _SOFT_EDGE : span.stop + _SOFT_EDGE]


def _mixed(source: OverTalk, cache: Path) -> tuple[Samples, slice]:
    voice, talk = _trimmed(source.voice, cache), _trimmed(source.talk, cache)
    lead = round(source.lead_secs * RATE)
    span = slice(lead, lead + len(voice))
    start = random.Random(fingerprint(source)).randrange(len(talk))
    mix = np.resize(np.roll(talk, -start), span.stop + _TALK_AFTER).astype(float)
    mix *= voice.std() / mix.std() * 10 ** (_TALK_DB / 20)
    mix[span] += voice
    return (mix * min(1, 32_000 / np.abs(mix).max())).astype(np.int16), span


def _synthesised(source: Synthetic, cache: Path) -> Path:
    path = cache / f"{fingerprint(source)}.flac"
    if not path.exists():
        cache.mkdir(parents=True, exist_ok=True)
        samples = soxr.resample(speak(spoken_form(source.text), source.voice), RATE * source.speed, RATE)
        draft = path.with_suffix(f".{os.getpid()}")
        soundfile.write(draft, samples, RATE, format="FLAC")
        draft.replace(path)
    return path


def speech_span(samples: Samples) -> slice:
    """Returns from the first to the last 10 ms that come within 26 dB of the loudest."""
    frames = samples[: len(samples) // 160 * 160].reshape(-1, 160).astype(float).std(axis=1)
    loud = np.flatnonzero(frames >= frames.max() / 20)
    return slice(loud[0] * 160, (loud[-1] + 1) * 160)


class Kitchen:
    """A measured kitchen or dining room, with real kitchen noise 10 dB below the speech."""

    def __init__(self, speech: Path) -> None:
        rooms = sorted((speech / "rooms").glob("*.flac"))
        noises = sorted((speech / "kitchen-noise").glob("*.flac"))
        self._rooms = {
            p.stem: soundfile.read(p)[0] for p in rooms if "kitchen" in p.name or "dining" in p.name
        }
        self._noises = [soundfile.read(p)[0] for p in noises if not p.name.startswith("esc_")]

    def play(self, samples: Samples, seed: str) -> Samples:
        """Returns the sound in a room and a noise drawn by `seed`."""
        chance, span = random.Random(seed), speech_span(samples)
        room = chance.choice(list(self._rooms))
        heard = _convolve(samples.astype(float), self._rooms[room])
        heard *= samples[span].std() / heard[span].std()
        noise = chance.choice(self._noises)
        noise = np.resize(np.roll(noise, chance.randrange(len(noise))), len(heard))
        heard += noise * heard[span].std() / max(noise.std(), 1e-9) * 10 ** (_NOISE_DB / 20)
        mixed: Samples = (heard * min(1, 32_000 / np.abs(heard).max())).astype(np.int16)
        return mixed


def _convolve(signal: NDArray[np.float64], response: NDArray[np.float64]) -> NDArray[np.float64]:
    size = 1 << (len(signal) + len(response)).bit_length()
    return np.fft.irfft(np.fft.rfft(signal, size) * np.fft.rfft(response, size))[: len(signal)]

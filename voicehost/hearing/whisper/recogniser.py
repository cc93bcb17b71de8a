"""Whisper as a `Rescorer`: it transcribes freely, and scores given sentences by teacher forcing."""

import json
import math
import os
import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import ctranslate2
import numpy as np
from anyascii import anyascii
from numpy.lib.stride_tricks import sliding_window_view
from tokenizers import Regex, Tokenizer
from tokenizers.models import BPE
from tokenizers.pre_tokenizers import ByteLevel, Split
from tokenizers.pre_tokenizers import Sequence as Stages

from voicehost.audio.samples import RATE
from voicehost.hearing.recogniser import Encoding, Likelihood, Transcript, Waveform
from voicehost.models.catalogue import WHISPER_SECONDS

_SPAN = WHISPER_SECONDS * RATE
_HOP, _FFT_SIZE, _BANDS = 160, 400, 80
_MAX_TOKENS = 24
_PRIOR_STRIDE = 4  # Noise is much the same throughout, and each frame kept costs time.
_START, _SPACE = "<|startoftranscript|>", "Ġ"
_REPEATS = (
    re.compile(r"\b(\w+)(?:\W+\1\b){2,}", re.I),
    re.compile(r"\b(\w+\W+\w.*?)(?:\W+\1\b)+", re.I),
    re.compile(r"^((\w+\W+\w+).*?[.?!]) \2\b.*", re.I),
    re.compile(r"^(\w+[.?!]) \1.*", re.I),
)
"""A word thrice, a phrase twice or a sentence begun again is a loop. A word twice may be Bora Bora."""


class Whisper:
    max_secs = float(WHISPER_SECONDS)

    def __init__(self, name: str, folder: Path) -> None:
        os.environ.setdefault("CT2_USE_MKL", "0")  # The default on Intel processors takes 200 MB more.
        self.name = name
        files = {
            file: (folder / file).read_bytes() for file in ("model.bin", "vocabulary.json", "config.json")
        }
        # `align` insists on naming an attention head, though only its probabilities are used here.
        config = json.loads(files["config.json"]) | {"alignment_heads": [[0, 0]]}
        files["config.json"] = json.dumps(config).encode()
        vocabulary = json.loads(files["vocabulary.json"])
        self._model = ctranslate2.models.Whisper(name, files=files, compute_type="auto", intra_threads=1)
        self._tokenizer, self._start = _tokenizer(vocabulary), vocabulary.index(_START)
        self._filterbank = _mel_filterbank()
        noise = np.random.default_rng(0).normal(0, 1000, 3 * RATE // 2).astype(np.float32)
        self._noise = self._states(noise)[:, ::_PRIOR_STRIDE]

    def encode(self, waveform: Waveform) -> Encoding:
        return _Encoding(self, self._states(waveform))

    def transcribe(self, states: Waveform) -> Transcript:
        (result,) = self._model.generate(
            ctranslate2.StorageView.from_array(states),
            [[_START, "<|notimestamps|>"]],
            beam_size=1,
            max_length=2 * _MAX_TOKENS,  # Only half of it is generated.
            return_no_speech_prob=True,
        )
        text = "".join(result.sequences[0]).replace(_SPACE, " ").strip()
        for repeat in _REPEATS:
            text = repeat.sub(r"\1", text)
        return Transcript(text, result.no_speech_prob)

    def score(self, states: Waveform, sentences: Sequence[str]) -> list[Likelihood]:
        tokens = [self._tokenizer.encode(f" {anyascii(text)}").ids[:_MAX_TOKENS] or [0] for text in sentences]
        scores = self._forced(states, tokens), self._forced(self._noise, tokens), map(len, tokens)
        return [Likelihood(*one) for one in zip(*scores, strict=True)]

    def _forced(self, states: Waveform, tokens: list[list[int]]) -> list[float]:
        batch = ctranslate2.StorageView.from_array(np.repeat(states, len(tokens), axis=0))
        results = self._model.align(batch, [self._start], tokens, num_frames=2, median_filter_width=1)
        return [float(np.log(np.maximum(one.text_token_probs, 1e-12)).sum()) for one in results]

    def _states(self, waveform: Waveform) -> Waveform:
        return np.array(self._model.encode(ctranslate2.StorageView.from_array(self._log_mel(waveform))))

    def _log_mel(self, waveform: Waveform) -> Waveform:
        levelled = waveform[:_SPAN] / (2 * max(1, np.abs(waveform).max()))
        padded = np.pad(np.pad(levelled, (0, _SPAN - len(levelled))), _FFT_SIZE // 2, "reflect")
        # All but the start is padding, whose spectrum needn't be worked out.
        frames = sliding_window_view(padded, _FFT_SIZE)[:_SPAN:_HOP][: (len(levelled) + _FFT_SIZE) // _HOP]
        power = np.abs(np.fft.rfft(frames * np.hanning(_FFT_SIZE + 1)[:-1])) ** 2
        levels = np.log10(np.maximum(self._filterbank @ power.T, 1e-10))
        levels = np.pad(levels, ((0, 0), (0, _SPAN // _HOP - len(frames))), constant_values=-10)
        return np.ascontiguousarray([np.maximum(levels, levels.max() - 8) / 4 + 1], np.float32)


class _Encoding:
    def __init__(self, whisper: Whisper, states: Waveform) -> None:
        self._whisper, self._states = whisper, states

    @cached_property
    def transcript(self) -> Transcript:
        return self._whisper.transcribe(self._states)

    def score(self, sentences: Sequence[str]) -> list[Likelihood]:
        return self._whisper.score(self._states, sentences)


def _tokenizer(vocabulary: list[str]) -> Tokenizer:
    """Returns Whisper's byte-pair encoder. A token's place in the vocabulary is the order of its merge."""
    ids = {token: number for number, token in enumerate(vocabulary)}
    splits = ((token[:at], token[at:]) for token in vocabulary for at in range(1, len(token)))
    tokenizer = Tokenizer(BPE(ids, [(head, tail) for head, tail in splits if head in ids and tail in ids]))
    speakable = Split(Regex(r" ?[A-Za-z]+| ?\d+|'[a-z]+|[.,?!%-]"), "removed", invert=True)
    tokenizer.pre_tokenizer = Stages([speakable, ByteLevel(add_prefix_space=False, use_regex=False)])
    return tokenizer


def _mel_filterbank() -> Waveform:
    """Returns filters on Slaney's scale, as in training: linear up to 1 kHz, logarithmic above."""
    ratio = math.log(6.4) / 27
    mels = np.linspace(0, 15 + math.log(RATE / 2000) / ratio, _BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp((mels - 15) * ratio))
    hertz = np.fft.rfftfreq(_FFT_SIZE, 1 / RATE)
    spans = sliding_window_view(edges, 3)
    return np.array([np.interp(hertz, at, (0, 2 / (at[2] - at[0]), 0)) for at in spans], np.float32)

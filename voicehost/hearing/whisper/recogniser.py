"""Whisper's smallest model, as a second opinion: alone it hears worse than Vosk, but it errs differently."""

import json
import math
import os
import re
from collections import defaultdict
from collections.abc import Sequence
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
from voicehost.hearing.recogniser import Hypothesis, Waveform, Words
from voicehost.language.text.spoken import spoken_words
from voicehost.models.catalogue import WHISPER_SECONDS

_SPAN = WHISPER_SECONDS * RATE
_HOP, _FFT_SIZE, _BANDS = 160, 400, 80
_N_BEST = 5
_MAX_TOKENS, _MAX_PROMPT_TOKENS = 16, 96
_REPEATS = (re.compile(r"\b(\w+)(?: \1\b){2,}", re.I), re.compile(r"\b(\w+ [\w' ]+?)(?: \1\b)+", re.I))
"""A word thrice or a phrase twice. A word twice may be Bora Bora."""
_SPACE = "Ġ"


class Whisper:
    def __init__(self, folder: Path) -> None:
        os.environ.setdefault("CT2_USE_MKL", "0")  # The default on Intel processors takes 200 MB more.
        self._model = ctranslate2.models.Whisper(str(folder), compute_type="auto", intra_threads=1)
        self._tokenizer = _tokenizer(json.loads((folder / "vocabulary.json").read_text(encoding="utf-8")))
        self._filterbank = _mel_filterbank()
        self.recognise(np.zeros(RATE, np.float32), ["yes"])  # The first use takes twice as long.

    def recognise(self, waveform: Waveform, phrases: Sequence[str]) -> list[Hypothesis]:
        """Returns the n-best list, biased by a prompt in which `phrases` were just said, twice."""
        said = "".join(f" {text[:1].upper()}{text[1:]}." for text in phrases)
        context = self._tokenizer.encode(anyascii(said * 2)).tokens
        prompt = [
            "<|startofprev|>",
            *context[-_MAX_PROMPT_TOKENS:],
            "<|startoftranscript|>",
            "<|notimestamps|>",
        ]
        (result,) = self._model.generate(
            ctranslate2.StorageView.from_array(self._log_mel(waveform)),
            [prompt],
            beam_size=_N_BEST,
            num_hypotheses=_N_BEST,
            length_penalty=0,
            max_length=_MAX_TOKENS + max(_MAX_TOKENS, len(prompt)),
            return_scores=True,
        )
        masses: defaultdict[Words, float] = defaultdict(float)
        for tokens, score in zip(result.sequences, result.scores, strict=True):
            masses[_words("".join(tokens).replace(_SPACE, " "))] += math.exp(score)
        n_best = (Hypothesis(words, math.log(mass)) for words, mass in masses.items())
        return sorted(n_best, key=lambda one: -one.score)

    def _log_mel(self, waveform: Waveform) -> Waveform:
        levelled = waveform[:_SPAN] / (2 * max(1, np.abs(waveform).max()))
        padded = np.pad(np.pad(levelled, (0, _SPAN - len(levelled))), _FFT_SIZE // 2, "reflect")
        # All but the start is padding, whose spectrum needn't be worked out.
        frames = sliding_window_view(padded, _FFT_SIZE)[:_SPAN:_HOP][: (len(levelled) + _FFT_SIZE) // _HOP]
        power = np.abs(np.fft.rfft(frames * np.hanning(_FFT_SIZE + 1)[:-1])) ** 2
        levels = np.log10(np.maximum(self._filterbank @ power.T, 1e-10))
        levels = np.pad(levels, ((0, 0), (0, _SPAN // _HOP - len(frames))), constant_values=-10)
        return np.ascontiguousarray([np.maximum(levels, levels.max() - 8) / 4 + 1], np.float32)


def _tokenizer(vocabulary: list[str]) -> Tokenizer:
    """Returns Whisper's byte-pair encoder. A token's place in the vocabulary is the order of its merge."""
    ids = {token: number for number, token in enumerate(vocabulary)}
    splits = ((token[:at], token[at:]) for token in vocabulary for at in range(1, len(token)))
    tokenizer = Tokenizer(BPE(ids, [(head, tail) for head, tail in splits if head in ids and tail in ids]))
    speakable = Split(Regex(r" ?[A-Za-z]+| ?\d+|'[a-z]+|[.,?!%-]"), "removed", invert=True)
    tokenizer.pre_tokenizer = Stages([speakable, ByteLevel(add_prefix_space=False, use_regex=False)])
    return tokenizer


def _words(text: str) -> Words:
    """Returns words as Vosk would give them, without repeats such as "Rome. Rome. Rome." or "66 66 66"."""
    for repeat in _REPEATS:
        text = repeat.sub(r"\1", text)
    clauses: list[Words] = []
    for clause in (tuple(spoken_words(written)) for written in re.split(r"(?<=[.,?!]) ", text)):
        if not any(earlier[: len(clause)] == clause for earlier in clauses):
            clauses.append(clause)
    return tuple(word for clause in clauses for word in clause)


def _mel_filterbank() -> Waveform:
    """Returns filters on Slaney's scale, as in training: linear up to 1 kHz, logarithmic above."""
    ratio = math.log(6.4) / 27
    mels = np.linspace(0, 15 + math.log(RATE / 2000) / ratio, _BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp((mels - 15) * ratio))
    hertz = np.fft.rfftfreq(_FFT_SIZE, 1 / RATE)
    spans = sliding_window_view(edges, 3)
    return np.array([np.interp(hertz, at, (0, 2 / (at[2] - at[0]), 0)) for at in spans], np.float32)

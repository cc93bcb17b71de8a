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
_STEP, _LENGTH, _BANDS = 160, 400, 80
_READINGS = 5
_LONGEST_READING, _LONGEST_PROMPT = 16, 96
"""In tokens."""
_STAMMERS = (re.compile(r"\b(\w+)(?: \1\b){2,}", re.I), re.compile(r"\b(\w+ [\w' ]+?)(?: \1\b)+", re.I))
"""A word thrice or a phrase twice. A word twice may be Bora Bora."""
_SPACE = "Ġ"


class Whisper:
    def __init__(self, folder: Path) -> None:
        os.environ.setdefault("CT2_USE_MKL", "0")  # The default on Intel processors takes 200 MB more.
        self._model = ctranslate2.models.Whisper(str(folder), compute_type="auto", intra_threads=1)
        self._tokenizer = _tokenizer(json.loads((folder / "vocabulary.json").read_text(encoding="utf-8")))
        self._bands = _mel_bands()
        self.recognise(np.zeros(RATE, np.float32), ["yes"])  # The first use takes twice as long.

    def recognise(self, waveform: Waveform, phrases: Sequence[str]) -> list[Hypothesis]:
        """The best first. It is told that the `likely` texts were just said, twice, and so expects them."""
        said = "".join(f" {text[:1].upper()}{text[1:]}." for text in phrases)
        lately = self._tokenizer.encode(anyascii(said * 2)).tokens
        prompt = ["<|startofprev|>", *lately[-_LONGEST_PROMPT:], "<|startoftranscript|>", "<|notimestamps|>"]
        (result,) = self._model.generate(
            ctranslate2.StorageView.from_array(self._spectrogram(waveform)),
            [prompt],
            beam_size=_READINGS,
            num_hypotheses=_READINGS,
            length_penalty=0,
            max_length=_LONGEST_READING + max(_LONGEST_READING, len(prompt)),
            return_scores=True,
        )
        chances: defaultdict[Words, float] = defaultdict(float)
        for tokens, score in zip(result.sequences, result.scores, strict=True):
            chances[_words("".join(tokens).replace(_SPACE, " "))] += math.exp(score)
        readings = (Hypothesis(words, math.log(chance)) for words, chance in chances.items())
        return sorted(readings, key=lambda reading: -reading.score)

    def _spectrogram(self, waveform: Waveform) -> Waveform:
        levelled = waveform[:_SPAN] / (2 * max(1, np.abs(waveform).max()))
        padded = np.pad(np.pad(levelled, (0, _SPAN - len(levelled))), _LENGTH // 2, "reflect")
        # All but the start is padding, whose spectrum needn't be worked out.
        frames = sliding_window_view(padded, _LENGTH)[:_SPAN:_STEP][: (len(levelled) + _LENGTH) // _STEP]
        power = np.abs(np.fft.rfft(frames * np.hanning(_LENGTH + 1)[:-1])) ** 2
        levels = np.log10(np.maximum(self._bands @ power.T, 1e-10))
        levels = np.pad(levels, ((0, 0), (0, _SPAN // _STEP - len(frames))), constant_values=-10)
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
    """As Vosk would give them, and without the stammer of "Rome. Rome. Rome." or "66 66 66"."""
    for stammer in _STAMMERS:
        text = stammer.sub(r"\1", text)
    clauses: list[Words] = []
    for clause in (tuple(spoken_words(written)) for written in re.split(r"(?<=[.,?!]) ", text)):
        if not any(earlier[: len(clause)] == clause for earlier in clauses):
            clauses.append(clause)
    return tuple(word for clause in clauses for word in clause)


def _mel_bands() -> Waveform:
    """On Slaney's scale, as in training: even steps up to 1 kHz, and even ratios above."""
    ratio = math.log(6.4) / 27
    mels = np.linspace(0, 15 + math.log(RATE / 2000) / ratio, _BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp((mels - 15) * ratio))
    pitches = np.fft.rfftfreq(_LENGTH, 1 / RATE)
    spans = sliding_window_view(edges, 3)
    return np.array([np.interp(pitches, at, (0, 2 / (at[2] - at[0]), 0)) for at in spans], np.float32)

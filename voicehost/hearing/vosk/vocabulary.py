"""The words that the speech model knows: how common they are and how they sound."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz, process

from voicehost.hearing.vosk import kaldi_files
from voicehost.hearing.vosk.phonemes import broad_classes, is_accent_apart

_FAMILIAR_WORDS = 40_000  # Few rarer words are worth hearing by chance.


def save(
    folder: Path,
    words: NDArray[np.bytes_],
    rarity: NDArray[np.float32],
    ids: NDArray[np.int32],
    phonemes: NDArray[np.bytes_],
) -> None:
    """Writes the columns of a table with one row for each pronunciation of each word, the commonest first."""
    spoken = np.flatnonzero(np.isfinite(rarity[ids]) & (words[ids] != b""))
    rows = spoken[np.argsort(rarity[ids[spoken]], kind="stable")]
    classes = np.frombuffer(broad_classes(phonemes[rows].tobytes().decode()).encode(), phonemes.dtype)
    columns = {"words": words[ids[rows]], "rarity": rarity[ids[rows]], "phones": phonemes[rows]}
    for name, texts in (("words", columns["words"]), ("outlines", classes)):
        columns |= {name: texts, f"{name}-order": np.argsort(texts, kind="stable")}
    (folder / "vocabulary").mkdir()
    for name, column in columns.items():
        np.save(folder / "vocabulary" / f"{name}.npy", column)


def _column(folder: Path, name: str) -> NDArray[Any]:
    return np.asarray(np.load(folder / "vocabulary" / f"{name}.npy", mmap_mode="r"))


class _Index:
    """Finds the rows that hold a text. A dict of this size would cost ten times the memory."""

    def __init__(self, folder: Path, name: str) -> None:
        self.texts, self._order = _column(folder, name), _column(folder, f"{name}-order")

    def rows(self, text: str) -> NDArray[np.intp]:
        key = text.encode()
        if not 0 < len(key) <= kaldi_files.MAX_LENGTH:
            return self._order[:0]
        wanted = np.array(key, self.texts.dtype)
        first = self.texts.searchsorted(wanted, "left", self._order)
        return self._order[first : self.texts.searchsorted(wanted, "right", self._order)]


class Vocabulary:
    """The table that `save` wrote in a prepared model's folder."""

    def __init__(self, folder: Path) -> None:
        self._by_word, self._by_classes = _Index(folder, "words"), _Index(folder, "outlines")
        self._words = self._by_word.texts
        self._rarity, self._phonemes = _column(folder, "rarity"), _column(folder, "phones")
        self._familiar_phonemes: list[bytes] = self._phonemes[:_FAMILIAR_WORDS].tolist()
        self._familiar_words: list[bytes] = self._words[:_FAMILIAR_WORDS].tolist()

    def __contains__(self, word: str) -> bool:
        return len(self._by_word.rows(word)) > 0

    def rarity(self, word: str) -> float:
        """Returns the negative log probability: 3 for "the", 16 for "troubadour"."""
        return float(self._rarity[self._by_word.rows(word)].min(initial=np.inf))

    def commonest(self, count: int) -> dict[str, float]:
        """Returns about this many words, with their rarity."""
        return {self._word(row): float(self._rarity[row]) for row in range(count)}

    def pronunciations(self, word: str) -> list[str]:
        return [self._phonemes[row].decode() for row in self._by_word.rows(word)]

    def same_classes(self, phonemes: str) -> list[tuple[str, str]]:
        """Returns the words, with their phonemes, that match these in broad classes."""
        return [
            (self._word(row), self._phonemes[row].decode())
            for row in self._by_classes.rows(broad_classes(phonemes))
        ]

    def neighbours(self, word: str) -> list[str]:
        """Returns the familiar words most like a known one, by sound or spelling, yet distinct from it."""
        own = self.pronunciations(word)
        by_sound = process.extract(
            own[0].encode(), self._familiar_phonemes, scorer=fuzz.ratio, score_cutoff=55, limit=20
        )
        by_letters = process.extract(
            word.encode(), self._familiar_words, scorer=fuzz.ratio, score_cutoff=60, limit=10
        )
        near, taken = [], set[str]()
        for other in (self._word(row) for row in sorted(row for _, _, row in by_sound + by_letters)):
            sounds = self.pronunciations(other)
            # One word for each sound, the commonest, or nigh, nye and nie would together outweigh nine.
            if taken.isdisjoint(sounds) and not any(is_accent_apart(a, b) for a in own for b in sounds):
                near.append(other)
                taken.update(sounds)
        return near

    def _word(self, row: int) -> str:
        return str(self._words[row].decode())

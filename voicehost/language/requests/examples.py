"""Loads the example sentences of prompts/, and indexes them by their words."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection
from functools import cache, lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from voicehost.language.text.phrases import everyday_words, examples, is_first_name
from voicehost.language.text.sentence import UNKNOWN, Sentence, Words, normalise

Vector = NDArray[np.float32]
_ANY_NAME = "sam"
_BIGRAM_WEIGHT = 0.6
_STEM = 4
_NEGATION_SCOPE = range(1, 5)


def anonymised(words: Words, names: Collection[str] = ()) -> Words:
    """Returns the words with each name as Sam, since who is meant doesn't change what is asked."""
    return tuple(_masked(word, word in names, word[:-1] in names) for word in words if word != UNKNOWN)


@lru_cache(maxsize=8192)
def _masked(word: str, is_player: bool, stem_is_player: bool) -> str:
    def is_name(word: str) -> bool:
        return is_first_name(word) and word not in everyday_words()

    if word.endswith("s") and (stem_is_player or is_name(word[:-1])) and word not in everyday_words():
        return f"{_ANY_NAME}s"
    return _ANY_NAME if is_player or is_name(word) else word


class Examples:
    """Every example, with its intent and a TF-IDF vector of its words, word pairs and stems."""

    def __init__(self) -> None:
        labelled = [(intent, line) for intent, lines in examples().items() for line in lines]
        self.intents = list(examples())
        self.labels = np.array([self.intents.index(intent) for intent, _ in labelled])
        self.words = [anonymised(_words_of(line)) for _, line in labelled]
        labels = Counter(words for words, _ in set(zip(self.words, self.labels, strict=True)))
        self.label_of = {
            words: at for words, at in zip(self.words, self.labels, strict=True) if labels[words] == 1
        }
        terms = [_terms(words) for words in self.words]
        counts = Counter(chain(*terms))
        shared = [term for term in counts if counts[term] > 1]
        self._columns = {term: column for column, term in enumerate(shared)}
        self._weights = np.array(
            [
                math.log(len(labelled) / counts[term]) * (_BIGRAM_WEIGHT if " " in term else 1)
                for term in shared
            ],
            np.float32,
        )
        self._rows = list(map(self._columns_of, terms))
        self._norms = np.array([self._norm(row) for row in self._rows], np.float32)
        postings = defaultdict(list)
        for number, row in enumerate(self._rows):
            for column in row:
                postings[column].append(number)
        self._postings = {column: np.array(numbers) for column, numbers in postings.items()}

    def overlap_with(self, words: Words) -> Vector:
        """Returns the cosine between the words and each example."""
        columns, products = self._columns_of(_terms(words)), np.zeros(len(self.words), np.float32)
        for column in columns:
            products[self._postings[column]] += self._weights[column] ** 2
        return products / self._norms / np.float32(self._norm(columns))

    def overlap_among(self, numbers: NDArray[np.intp]) -> Vector:
        """Returns the cosine between each two of these examples."""
        rows = [self._rows[number] for number in numbers]
        used, columns = np.unique(np.concatenate([np.array(row, int) for row in rows]), return_inverse=True)
        vectors = np.zeros((len(rows), len(used)), np.float32)
        vectors[np.repeat(np.arange(len(rows)), list(map(len, rows))), columns] = self._weights[used][columns]
        vectors /= self._norms[numbers, None]
        return vectors @ vectors.T

    def _columns_of(self, terms: list[str]) -> list[int]:
        return [self._columns[term] for term in terms if term in self._columns]

    def _norm(self, columns: list[int]) -> float:
        return float(np.linalg.norm(self._weights[columns])) or 1


indexed = cache(Examples)


def _words_of(line: str) -> Words:
    """Tokenises as `Sentence` does, which takes five times as long and is only needed for figures."""
    is_plain = re.fullmatch(r"[A-Za-z ,.?!'-]+", line)
    return normalise(re.findall(r"[a-z]+(?:'[a-z]+)*", line.lower())) if is_plain else Sentence.of(line).words


def _terms(words: Words) -> list[str]:
    """Returns the words, pairs and stems. A word after "not" is another word, or opposites would match."""
    denied = {at + step for at, word in enumerate(words) if word == "not" for step in _NEGATION_SCOPE}
    words = tuple(f"!{word}" if at in denied else word for at, word in enumerate(words))
    pairs = (f"{one} {other}" for one, other in zip(("^", *words), (*words, "$"), strict=True))
    return list(dict.fromkeys([*words, *pairs, *(f"{word[:_STEM]}-" for word in words if len(word) > _STEM)]))

"""Spells a word that the speech model doesn't know as a run of words that it does."""

import heapq
import itertools
from collections.abc import Callable, Iterator

from voicehost.hearing.vosk import phonemes
from voicehost.hearing.vosk.vocabulary import Vocabulary
from voicehost.language.text.phrases import is_repeatable

SoundAlike = tuple[str, ...]
_Pieces = Callable[[str], Iterator[tuple[float, SoundAlike]]]

_KEPT = 3
_JOIN = 0.45
"""The cost of one more piece, against 0.4 for a slightly different vowel and 1 for a wrong sound."""
_DROP = 1.2
_LONGEST_PIECE = 14


def sound_alikes(word: str, vocabulary: Vocabulary) -> list[SoundAlike]:
    """A few spellings by sound, and one by letters for the speaker who reads it differently."""
    by_sound = [
        spelling
        for guess in phonemes.guesses(word)
        for spelling in _cheapest(guess, lambda sounds: _sounding_like(sounds, vocabulary))[:2]
    ]
    by_letters = _cheapest(word.replace("'", ""), lambda letters: _spelled_like(letters, vocabulary))
    return list(dict.fromkeys(by_sound + by_letters[: 1 if by_sound else _KEPT]))


def crossings(spellings: list[SoundAlike]) -> list[SoundAlike]:
    """The spellings, and the mixtures of them that a bigram model allows where two share a piece."""
    mixed = (
        one[:at] + other[other.index(piece) :]
        for one, other in itertools.permutations(spellings, 2)
        for at, piece in enumerate(one)
        if piece in other
    )
    return list(dict.fromkeys([*spellings, *mixed]))


def _cheapest(whole: str, pieces: _Pieces) -> list[SoundAlike]:
    """The best ways to cover a text with pieces, built up from the best ways to cover its beginnings."""
    best: list[list[tuple[float, SoundAlike]]] = [[(0.0, ())]]
    for end in range(1, len(whole) + 1):
        ways = [(cost + _DROP, words) for cost, words in best[-1]]
        for start in range(max(0, end - _LONGEST_PIECE), end):
            for extra, piece in pieces(whole[start:end]):
                ways += [(cost + extra + _JOIN, words + piece) for cost, words in best[start]]
        best.append(heapq.nsmallest(_KEPT, ways))
    return [words for cost, words in best[-1] if words and cost <= best[-1][0][0] + _DROP / 2]


def _sounding_like(sounds: str, vocabulary: Vocabulary) -> Iterator[tuple[float, SoundAlike]]:
    # Of several homophones take the last, the rarest: it is least likely to be said for its own sake.
    for known, word in {known: word for word, known in vocabulary.same_outline(sounds)}.items():
        if is_repeatable(word):
            yield sum(map(phonemes.difference, sounds, known)), (word,)


def _spelled_like(letters: str, vocabulary: Vocabulary) -> Iterator[tuple[float, SoundAlike]]:
    # More sounds than letters means initials, such as "bbc", which are no part of a word.
    is_word = any(len(known) <= len(letters) for known in vocabulary.pronunciations(letters))
    if is_word and len(letters) > 1 and is_repeatable(letters):
        yield 1 / len(letters), (letters,)

"""Spells an out-of-vocabulary word as a run of words that the speech model knows."""

import heapq
import itertools
from collections.abc import Callable, Iterator

from voicehost.hearing.vosk import phonemes
from voicehost.hearing.vosk.vocabulary import Vocabulary
from voicehost.language.text.phrases import is_repeatable

SoundAlike = tuple[str, ...]
_Pieces = Callable[[str], Iterator[tuple[float, SoundAlike]]]

_BEAM = 3
_JOIN_COST = 0.45  # Per piece, against 0.4 for a confusable vowel and 1 for a wrong phoneme.
_DELETION_COST = 1.2
_MAX_PIECE = 14


def sound_alikes(word: str, vocabulary: Vocabulary) -> list[SoundAlike]:
    """Returns a few spellings by sound, and one by letters for whoever reads it differently."""
    by_sound = [
        spelling
        for sounds in phonemes.pronounce(word)
        for spelling in _cheapest(sounds, lambda part: _sounding_like(part, vocabulary))[:2]
    ]
    by_letters = _cheapest(word.replace("'", ""), lambda letters: _spelled_like(letters, vocabulary))
    return list(dict.fromkeys(by_sound + by_letters[: 1 if by_sound else _BEAM]))


def crossings(spellings: list[SoundAlike]) -> list[SoundAlike]:
    """Returns the spellings, and the mixtures that a bigram model allows where two share a piece."""
    mixed = (
        one[:at] + other[other.index(piece) :]
        for one, other in itertools.permutations(spellings, 2)
        for at, piece in enumerate(one)
        if piece in other
    )
    return list(dict.fromkeys([*spellings, *mixed]))


def _cheapest(whole: str, pieces: _Pieces) -> list[SoundAlike]:
    """Returns the cheapest ways to cover a text with pieces, by beam search over its prefixes."""
    best: list[list[tuple[float, SoundAlike]]] = [[(0.0, ())]]
    for end in range(1, len(whole) + 1):
        ways = [(cost + _DELETION_COST, words) for cost, words in best[-1]]
        for start in range(max(0, end - _MAX_PIECE), end):
            for extra, piece in pieces(whole[start:end]):
                ways += [(cost + extra + _JOIN_COST, words + piece) for cost, words in best[start]]
        best.append(heapq.nsmallest(_BEAM, ways))
    return [words for cost, words in best[-1] if words and cost <= best[-1][0][0] + _DELETION_COST / 2]


def _sounding_like(sounds: str, vocabulary: Vocabulary) -> Iterator[tuple[float, SoundAlike]]:
    # Of several homophones take the last, the rarest: it is least likely to be said for its own sake.
    for known, word in {known: word for word, known in vocabulary.same_classes(sounds)}.items():
        if is_repeatable(word):
            yield sum(map(phonemes.distance, sounds, known)), (word,)


def _spelled_like(letters: str, vocabulary: Vocabulary) -> Iterator[tuple[float, SoundAlike]]:
    # More sounds than letters means initials, such as "bbc", which are no part of a word.
    is_word = any(len(known) <= len(letters) for known in vocabulary.pronunciations(letters))
    if is_word and len(letters) > 1 and is_repeatable(letters):
        yield 1 / len(letters), (letters,)

"""Corrects slips of the fingers. They are for typed text only: a recogniser's "neuron" is no "neutron"."""

from collections.abc import Collection
from dataclasses import replace

from rapidfuzz.distance import OSA, Levenshtein

from voicehost.language.text.numerals import is_number
from voicehost.language.text.sentence import Sentence

_KEY_ROWS = "qwertyuiop asdfghjkl zxcvbnm"
_VOWELS = frozenset("aeiouy")


def autocorrected(sentence: Sentence, known: Collection[str]) -> Sentence:
    """Returns a typed sentence with each typo of a known word put right, and a spoken one as it is."""

    def corrected(word: str) -> str:
        if word in known or is_number(word):
            return word
        return next((near for near in known if not is_number(near) and _is_typo(word, near)), word)

    return replace(sentence, words=tuple(map(corrected, sentence.words))) if sentence.typed else sentence


def _is_typo(said: str, written: str) -> bool:
    """True for a slip that seldom makes another word: not Iceland for Ireland, nor Manet for Monet."""
    length = min(len(said), len(written))
    if length < 4 or said[0] != written[0] or OSA.distance(said, written, score_cutoff=2) > 1 + (length >= 9):
        return False
    if len(said) == len(written) and sorted(said) == sorted(written):
        return True
    return all(_is_slip(said, written, *edit) for edit in Levenshtein.editops(said, written).as_list())


def _is_slip(said: str, written: str, edit: str, at_said: int, at_written: int) -> bool:
    if edit != "replace":
        longer, at = (said, at_said) if edit == "delete" else (written, at_written)
        return len(longer) >= 5 and at < len(longer) - 1 and (len(longer) >= 7 or edit == "insert")
    pair = said[at_said] + written[at_written]
    if len(written) < 6 or at_written == len(written) - 1:
        return False
    return set(pair) <= _VOWELS or pair in _KEY_ROWS or pair[::-1] in _KEY_ROWS

"""Corrects slips of the fingers. They are for typed text only: a recogniser's "neuron" is no "neutron"."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cache

from rapidfuzz.distance import OSA

from voicehost.language.text.numerals import is_number
from voicehost.language.text.phonetic_keys import sound_key
from voicehost.language.text.sentence import Sentence


def autocorrected(sentence: Sentence, known: Collection[str]) -> Sentence:
    """Returns a typed sentence with each typo of a known word put right, and a spoken one as it is."""

    def corrected(word: str) -> str:
        if word in known or is_number(word):
            return word
        near = [one for one in known if not is_number(one) and _is_near(word, one)]
        if not near or is_real_word(word):  # An angel is no mistyped angle.
            return word
        return min(near, key=lambda one: OSA.distance(word, one))

    return replace(sentence, words=tuple(map(corrected, sentence.words))) if sentence.typed else sentence


def is_real_word(word: str) -> bool:
    return _dictionary()(word)


def _is_near(said: str, written: str) -> bool:
    """True within a slip, or two in a long word, of its spelling or of its sound."""
    length = max(len(said), len(written))
    if min(len(said), len(written)) < 4 or sound_key(said)[:1].lower() != sound_key(written)[:1].lower():
        return False
    allowed = 1 + (length >= 8) + (length >= 12)
    return OSA.distance(said, written) <= allowed or (
        length >= 8 and OSA.distance(sound_key(said).lower(), sound_key(written).lower()) <= allowed
    )


@cache
def _dictionary() -> Callable[[str], bool]:
    """Loads 160,000 words and names, which takes a third of a second, when a word first looks mistyped."""
    from spellchecker import SpellChecker

    return SpellChecker().__contains__

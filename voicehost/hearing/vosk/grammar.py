"""The grammar for one expectation: what the host hopes to hear, weighted, among words that it doesn't.

Vosk makes a bigram model of a list of phrases, so a phrase's weight is the number of times that it is listed.
Without decoys, every sound would be bent into the nearest expected phrase.
"""

import json
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from voicehost.hearing.recogniser import Bigram, Words, bigrams_in
from voicehost.hearing.vosk.respelling import SoundAlike, crossings, sound_alikes
from voicehost.hearing.vosk.vocabulary import Vocabulary
from voicehost.language.expectation import Choice, Expectation, Names, OpenAnswer, Spelling
from voicehost.language.phrase_weights import Weights, answers_for, first_names, offered, phrases_for
from voicehost.language.requests.commands import game_names
from voicehost.language.text import numerals, phrases
from voicehost.language.text.sentence import UNKNOWN

_NEAR_MISS_WEIGHT = 12
_NUMBER_WEIGHT = 30
_USUAL_WEIGHT = 10
_NUMBERS = [*map(str, range(20)), *map(str, range(20, 100, 10))]
_KINDS_OF_NUMBER = [[say(number) for number in _NUMBERS] for say in (numerals.cardinal, numerals.ordinal)]


@dataclass(frozen=True)
class Grammar:
    phrases: str  # As JSON, for Vosk.
    bigrams: frozenset[Bigram]  # The words that are expected side by side.
    real_words: dict[SoundAlike, str]

    def restore(self, heard: Words) -> Words:
        """Puts the real words back in place of their sound-alikes."""
        words: list[str] = []
        at = 0
        while at < len(heard):
            end = next((end for end in range(len(heard), at, -1) if heard[at:end] in self.real_words), at + 1)
            words.append(self.real_words.get(heard[at:end], heard[at]))
            at = end
        return tuple(words)


class Grammars:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._spellings = lru_cache(maxsize=4096)(self._spell)
        self._decoys = lru_cache(maxsize=8)(self._common_words)

    def wide(self, expectation: Expectation) -> Grammar:
        """Returns the grammar of all that may be said at a prompt."""
        wanted, decoys = phrases_for(expectation), self._decoys(_decoy_count(expectation))
        if isinstance(asked := expectation.answer, Choice | OpenAnswer):
            decoys = decoys + list(self._near_misses(asked).elements())
        elif isinstance(asked, Names):
            decoys = decoys + self._popular_names
        elif expectation.overhearing:
            decoys = decoys + list(self._near_starts(wanted, expectation.intents).elements())
        return self._grammar(wanted, decoys)

    def narrow(self, wanted: Weights) -> Grammar:
        return self._grammar(wanted, [])

    def _grammar(self, wanted: Weights, decoys: list[str]) -> Grammar:
        listed, bigrams = _pruned(wanted)
        words = {word for _, word in bigrams if word}
        respelled = {word: ways for word in sorted(words) if (ways := self._spellings(word)) != [(word,)]}
        real_words = {
            way: word
            for word, ways in respelled.items()
            for way in crossings(ways)
            if not words.issuperset(way)
        }
        # A piece on its own is half a word, and mustn't pass for a whole one.
        pieces = {piece for way in real_words for piece in way}.difference(words, decoys)
        real_words = {(piece,): UNKNOWN for piece in pieces} | real_words
        for phrase in [phrase for phrase in listed if not respelled.keys().isdisjoint(phrase.split())]:
            listed.update(dict.fromkeys(self._spelled(phrase), listed.pop(phrase)))
        text = json.dumps([*listed.elements(), *decoys], ensure_ascii=False)
        return Grammar(text, bigrams, real_words)

    def _common_words(self, count: int) -> list[str]:
        """Returns decoys, weighted almost evenly: the commonest are short and would steal short answers."""
        weights = {
            word: max(1, round(math.exp((7 - rarity) * 0.4)))
            for word, rarity in self._vocabulary.commonest(count).items()
            if len(word) > 1 and phrases.is_repeatable(word)
        }
        return list(Counter(weights | {UNKNOWN: 10}).elements())

    @cached_property
    def _popular_names(self) -> list[str]:
        """First names, repeated by frequency. The cap is for those that are also words, such as Will."""
        rarities = {name: self._vocabulary.rarity(name) for name in first_names()}
        return [
            name for name, rarity in rarities.items() for _ in range(min(40, int(math.exp(13.7 - rarity))))
        ]

    def _near_misses(self, asked: Choice | OpenAnswer) -> Weights:
        """Returns each answer with one word changed for a similar one: Austria, or nineteen fifty."""
        answers, is_free = answers_for(asked), isinstance(asked, OpenAnswer)
        misses: Weights = Counter()
        for words in (answer.split() for answer in answers):
            for at, word in enumerate(words if all(word in self._vocabulary for word in words) else ()):
                for other, weight in self._similar(word, is_free, alone=len(words) == 1).items():
                    misses[" ".join([*words[:at][-1:], other, *words[at + 1 :][:1]])] = weight
        for answer in answers:
            del misses[answer]
        offerable = (
            miss for miss in misses if " " not in miss and (is_free or misses[miss] >= _NUMBER_WEIGHT)
        )
        misses.update(offered(tuple(offerable)))
        return misses

    def _near_starts(self, wanted: Weights, intents: frozenset[str]) -> Weights:
        """Returns the usual lead-ins to a game's name, each with words like that name: "play Lego"."""
        names = {word for name in game_names(intents) for word in name}
        usual = (phrase.split() for phrase, weight in wanted.items() if weight >= _USUAL_WEIGHT)
        lead_ins = {pair for words in usual for pair in pairwise(words) if pair[1] in names}
        return Counter(
            {
                f"{before} {other}": weight
                for before, name in sorted(lead_ins)
                if name in self._vocabulary
                for other, weight in self._similar(name, is_free=False, alone=True).items()
                if other not in names
            }
        )

    def _similar(self, word: str, is_free: bool, alone: bool) -> dict[str, int]:
        """Returns confusable words, weighted low among options: few players offer what wasn't read out."""
        numbers = next((kind for kind in _KINDS_OF_NUMBER if word in kind), [])
        weights = dict.fromkeys(numbers, _NEAR_MISS_WEIGHT if is_free else _NUMBER_WEIGHT if alone else 2)
        if (is_free or alone) and len(word) > 2 and not phrases.is_small(word):
            weight = _NEAR_MISS_WEIGHT if is_free and alone else 2
            weights = dict.fromkeys(self._vocabulary.neighbours(word), weight) | weights
        return {
            other: weight
            for other, weight in weights.items()
            if other in self._vocabulary and phrases.is_repeatable(other)
        }

    def _spell(self, word: str) -> list[SoundAlike]:
        if word == UNKNOWN or word in self._vocabulary:
            return [(word,)]
        return sound_alikes(word, self._vocabulary) or [(UNKNOWN,)]

    def _spelled(self, phrase: str) -> Iterator[str]:
        """Yields enough versions of the phrase to use every spelling of every word."""
        spellings = [self._spellings(word) for word in phrase.split()]
        for turn in range(max(map(len, spellings), default=0)):
            yield " ".join(piece for ways in spellings for piece in ways[turn % len(ways)])


def _pruned(wanted: Weights) -> tuple[Weights, frozenset[Bigram]]:
    """Drops each rare phrase that brings no new pair: it would only make its words likelier by mistake."""
    listed, bigrams = Counter[str](), set[Bigram]()
    for phrase, weight in wanted.most_common():
        own = bigrams_in(phrase.split())
        if phrase and (weight > 1 or not bigrams.issuperset(own)):
            listed[phrase] = weight
            bigrams.update(own)
    return listed, frozenset(bigrams)


def _decoy_count(expectation: Expectation) -> int:
    match expectation.answer:
        case OpenAnswer():
            return 10_000  # A wrong answer is said back, so it has to be among them.
        case Choice(lock_in=lock_in):
            return 2000 if lock_in else 5000
        case Spelling():
            return 50
    return 1000 if expectation.overhearing else 400

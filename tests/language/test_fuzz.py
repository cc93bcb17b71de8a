"""Seeded fuzzing. VOICEHOST_FUZZ=100 makes it a hundred times longer."""

import os
import random
import re

import pytest

from tests.language.talk import CITIES, PLAYERS, choose
from voicehost.language.expectation import Choice, Expectation, Names, Number, OpenAnswer, Spelling
from voicehost.language.meaning import (
    Answered,
    Chatter,
    Counted,
    Named,
    Pending,
    Picked,
    Probably,
    Said,
    Torn,
    Utterance,
)
from voicehost.language.phrase_weights import phrases_for
from voicehost.language.text import phrases
from voicehost.language.text.phonetic_keys import sound_alike
from voicehost.language.text.spoken import spoken_form, spoken_words
from voicehost.language.understand import understand

ROUNDS = 400 * int(os.environ.get("VOICEHOST_FUZZ", "1"))
WORDS = """
a b see one two to hundred thousand point oh and half the first last Henry VIII I X St Dr. May 0 00 1 12 1984
3.14 1/2 1/0 9th 80s km °C [unk] {player} Ann is leaving joining minutes stop listening for double rome paris
"""
SCRAPS = [*WORDS.split(), *"½²٣௰$£%-,.:?()[]'\"éİß李🎉\u0131\u017f\x00\u202e\ud800\n"]
CUES = [text for role in phrases.load()["cues"] for text in phrases.listed("cues", role)]
INTENTS = sorted(phrases.load()["intents"])


@pytest.fixture
def chance():
    return random.Random(2026)


def junk(chance, most=6):
    pools = [SCRAPS] * 12 + [CUES] * 4 + [[chr(chance.randrange(0x11000))], ["9" * chance.randrange(40)]]
    scraps = (chance.choice(chance.choice(pools)) for _ in range(chance.randrange(most + 1)))
    return "".join(scrap + chance.choice(("", " ", " ", " ")) for scrap in scraps)


def test_any_text_has_a_spoken_form(chance):
    for _ in range(ROUNDS * 4):
        text, other = junk(chance), junk(chance)
        assert not re.search(r"\d", spoken_form(text)), text
        assert all(re.fullmatch(r"[a-z']+", word) for word in spoken_words(text)), text
        assert sound_alike(text, text), text
        assert sound_alike(text, other) == sound_alike(other, text), (text, other)


def test_any_utterance_has_a_meaning_that_fits_the_prompt(chance):
    intent_sets = [frozenset(chance.sample(INTENTS, 25)) for _ in range(6)]
    for _ in range(ROUNDS * 2):
        options = tuple(junk(chance, 3) for _ in range(chance.randint(2, 4)))
        lock_in = chance.random() < 0.3
        asked, fitting = chance.choice(
            [
                (Choice(options, junk(chance), lock_in), (Picked, Probably, Torn)),
                (OpenAnswer(options[0], options[2:], junk(chance), lock_in), (Answered,)),
                (Names(), (Named,)),
                (Spelling(), (Named,)),
                (Number(), (Counted,)),
                (None, ()),
            ]
        )
        expectation = Expectation(
            chance.choice(intent_sets), asked, (*PLAYERS, junk(chance, 2)), chance.random() < 0.1
        )
        meaning = None
        for _ in range(2):
            text = junk(chance, 3) + chance.choice(("", *options)) + junk(chance, 2)
            meaning = understand(Utterance(text, chance.random() < 0.5), expectation, meaning)
            check(meaning, expectation, fitting, len(options))
        if chance.random() < 0.05:
            assert phrases_for(expectation)


def check(meaning, expectation, fitting, count):
    match meaning:
        case Picked(option) | Probably(option):
            assert 0 <= option < count
        case Torn(options):
            assert 1 < len(options) <= count
        case Named(names):
            assert names or meaning.absent or meaning.unnamed
            assert all(name and name.isprintable() for name in names)
        case Counted(number):
            assert 1 <= number <= 120
        case Said(intent):
            assert intent in expectation.intents
    assert isinstance(meaning, fitting) or not isinstance(
        meaning, Picked | Probably | Torn | Answered | Named | Counted
    )


def test_talk_around_one_option_never_scores_another(chance):
    for _ in range(ROUNDS * 2):
        option = chance.randrange(3)
        words = [*chance.choices(CUES, k=chance.randrange(4)), CITIES[option]]
        chance.shuffle(words)
        meaning = choose(" ".join(words))
        assert meaning == Picked(option) or not isinstance(meaning, Picked), words


def test_a_conferring_team_is_never_scored_without_a_lock_in(chance):
    talk = [text for text in (*CUES, *CITIES * 100) if not re.search("lock|final", text)]
    for _ in range(ROUNDS):
        text = " ".join(chance.choices(talk, k=chance.randint(1, 5)))
        assert not isinstance(choose(text, lock_in=True), Picked | Probably | Torn | Pending), text
        assert isinstance(choose(f"{text} biscuit", lock_in=True), Chatter), text

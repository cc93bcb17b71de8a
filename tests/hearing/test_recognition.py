"""Every kind of prompt, spoken to the real model."""

import numpy as np
import pytest

from tests.simulation.voices import VOICES, silence, speak
from voicehost.commands.hear.replay import SinglePrompt, respond_to_sound
from voicehost.language.expectation import Choice, Expectation, Names, Number, OpenAnswer, Spelling
from voicehost.language.meaning import Answered, Chatter, Counted, Named, Picked, Said

OPTIONS = ("Charles Dickens", "Zaphod Beeblebrox", "1984")
COMMANDS = frozenset({"repeat", "help", "score", "pause", "leave", "join", "stop", "misheard"})
PLAYERS = ("Ann", "Tobiloba")


def expecting(answer=None, *intents):
    return Expectation(COMMANDS | {*intents}, answer, PLAYERS)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Dickens", Picked(0)),
        ("I think it's Zaphod Beeblebrox", Picked(1)),
        ("nineteen eighty four", Picked(2)),
        ("B", Picked(1)),
        ("the last one", Picked(2)),
        ("not Dickens it's nineteen eighty four", Picked(2)),
        ("repeat the question", Said("repeat")),
        ("that's not what I said", Said("misheard")),
        ("Ann is leaving", Said("leave", "Ann")),
        ("Tobiloba is leaving", Said("leave", "Tobiloba")),
    ],
)
def test_at_a_question(meaning_of, text, meaning):
    assert meaning_of(text, expecting(Choice(OPTIONS))) == meaning


@pytest.mark.parametrize("text", ["Jane Austen", "nineteen forty eight", "pass the salt", "not Dickens"])
def test_what_is_no_option_is_not_scored(meaning_of, text):
    assert not isinstance(meaning_of(text, expecting(Choice(OPTIONS))), Picked)


def test_a_faint_voice_is_heard(meaning_of):
    assert meaning_of("Charles Dickens", expecting(Choice(OPTIONS)), volume=0.02) == Picked(0)


def test_an_answer_is_heard_in_a_ringing_noisy_room(listener):
    chance = np.random.default_rng(1)
    room = chance.normal(size=4000) * np.exp(-np.arange(4000) / 900) * 0.05
    room[0] = 1
    sound = np.convolve(np.concatenate([silence(0.5), speak("Charles Dickens"), silence(0.6)]), room)
    sound += chance.normal(size=len(sound)) * sound.std() / 4
    samples = (sound * 3000 / np.abs(sound).max()).astype(np.int16)
    assert respond_to_sound(Choice(OPTIONS), [samples], listener).meaning == Picked(0)


def test_a_conferring_team_must_lock_in(meaning_of):
    conferring = expecting(Choice(OPTIONS, lock_in=True))
    assert isinstance(meaning_of("I think it might be Dickens", conferring), Chatter)
    assert meaning_of("final answer Dickens", conferring) == Picked(0)


@pytest.mark.parametrize(
    ("answer", "text", "meaning"),
    [
        ("Australia", "it's Australia", Answered("australia", True)),
        ("Australia", "Canada", Answered("canada", False)),
        ("Hufflepuff", "Hufflepuff", Answered("hufflepuff", True)),
        ("32", "I know this one thirty two", Answered("32", True)),
    ],
)
def test_sudden_death(meaning_of, answer, text, meaning):
    assert meaning_of(text, expecting(OpenAnswer(answer))) == meaning


@pytest.mark.parametrize(
    ("answer", "text"), [("Australia", "Austria"), ("15", "fifty"), ("Iceland", "Ireland")]
)
def test_a_near_miss_is_not_accepted(meaning_of, answer, text):
    meaning = meaning_of(text, expecting(OpenAnswer(answer)))
    assert not (isinstance(meaning, Answered) and meaning.correct)


def test_swearing_is_never_said_back(meaning_of):
    assert "shit" not in repr(meaning_of("bullshit", expecting(OpenAnswer("Paris"))))


@pytest.mark.parametrize(
    ("expectation", "text", "meaning"),
    [
        (expecting(Names(), "done"), "Emily and Peter", Named(("Emily", "Peter"))),
        (expecting(Names(), "done"), "my name is Tobiloba", Named(("Tobiloba",))),
        (expecting(Names(), "done"), "that's everyone", Said("done")),
        (expecting(Spelling()), "C, H, R, I, S.", Named(("Chris",))),
        (expecting(Number(), "skip"), "I'm seventy two", Counted(72)),
        (expecting(Number(), "skip"), "eight", Counted(8)),
        (expecting(None, "yes", "no"), "yes", Said("yes")),
        (expecting(None, "yes", "no"), "no", Said("no")),
        (expecting(None, "first", "second"), "we'll go second", Said("second")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_setting_up(meaning_of, expectation, text, meaning):
    assert [meaning_of(text, expectation, voice) for voice in VOICES] == [meaning] * len(VOICES)


@pytest.mark.parametrize("voice", VOICES)
def test_an_idle_host_starts_only_when_told(meaning_of, voice):
    idle = SinglePrompt(None).listening.expectation
    assert meaning_of("start Eggheads", idle, voice) == Said("start_eggheads")
    assert meaning_of("let's play ego", idle, voice) == Said("start_ego")
    assert meaning_of("shall I start the eggs", idle, voice) == Chatter()

"""A table that talks, through the real recognisers and the live game's turn-taking."""

import numpy as np
import pytest

from tests.simulation.voices import RATE, VOICES, silence, speak
from voicehost.commands.hear.replay import respond_to_sound
from voicehost.language.expectation import Choice, Expectation, Names, OpenAnswer
from voicehost.language.meaning import Answered, Named, Picked, Said, is_right
from voicehost.protocol.events import Heard, HeardSoFar, SpeechBegan

QUESTION = "What is the capital of Italy?"
CITIES, SUDDEN_DEATH = Choice(("Paris", "Rome", "Madrid"), QUESTION), OpenAnswer("Rome", (), QUESTION)
GOSSIP = "so then she told me that the neighbours were having their whole garden dug up again next spring"


def trimmed(text, voice):
    loud = np.flatnonzero(np.abs(speak(text, voice)) > 300)
    return speak(text, voice)[loud[0] : loud[-1]]


def breaths(*texts, pause=1.3, voice="rms"):
    return np.concatenate([silence(0.4), *(np.pad(trimmed(t, voice), (0, int(pause * RATE))) for t in texts)])


@pytest.fixture
def respond(best_listener):
    return lambda asked, sound: respond_to_sound(asked, [sound], best_listener)


@pytest.mark.parametrize("asked", [CITIES, SUDDEN_DEATH], ids=["options", "free"])
@pytest.mark.parametrize(
    "remark", ["Has anyone fed the cat?", "No cheating", "Ooh, that's a hard one", "Who wants a cup of tea?"]
)
def test_a_remark_meets_silence(respond, asked, remark):
    assert [respond(asked, breaths(remark, voice=voice)).meaning for voice in VOICES[:2]] == [None, None]


@pytest.mark.parametrize("text", ["Venice", "I think it's Barcelona"])
def test_a_wrong_answer_is_ruled_on(respond, text):
    meaning = respond(SUDDEN_DEATH, breaths(text)).meaning
    assert (type(meaning), is_right(meaning)) == (Answered, False)


def test_an_odd_answer_that_was_taken_for_talk_gets_through_the_second_time(respond):
    assert respond(SUDDEN_DEATH, breaths("Wash the dishes")).meaning is None
    assert isinstance(respond(SUDDEN_DEATH, breaths(*2 * ["Wash the dishes"], pause=3)).meaning, Answered)


@pytest.mark.parametrize(("asked", "is_meant"), [(CITIES, Picked(1).__eq__), (SUDDEN_DEATH, is_right)])
def test_an_answer_over_other_talk_is_taken_before_the_talk_ends(respond, asked, is_meant):
    answer, talk = trimmed("It's Rome", "slt"), np.tile(trimmed(GOSSIP, "rms"), 2).astype(float)
    talk *= answer.std() / talk.std() * 10 ** (-10 / 20)
    talk[2 * RATE : 2 * RATE + len(answer)] += answer
    response = respond(asked, talk.astype(np.int16))
    assert is_meant(response.meaning) is True
    assert response.at < 3 + len(answer) / RATE


@pytest.mark.parametrize(("asked", "is_meant"), [(CITIES, Picked(1).__eq__), (SUDDEN_DEATH, is_right)])
def test_a_player_may_think_aloud(respond, asked, is_meant):
    assert (
        is_meant(respond(asked, breaths("It could be Paris", "let me see", "I'll say Rome")).meaning) is True
    )


@pytest.mark.parametrize("voice", VOICES)
def test_only_a_real_start_phrase_wakes_the_host(respond, voice):
    texts = "Start the eggs", "Start eating", "Let's play Lego", "Start Eggheads"
    meanings = [respond(None, breaths(text, voice=voice)).meaning for text in texts]
    assert meanings == [None, None, None, Said("start_eggheads")]


def test_a_request_outside_the_grammar_is_understood(respond):
    assert respond(CITIES, breaths("Would you mind repeating the question")).meaning == Said("repeat")


@pytest.mark.parametrize("text", ["bullshit", "It's bloody bollocks", "you bastard"])
def test_swearing_is_never_said_back_or_shown(respond, text):
    response = repr(respond(SUDDEN_DEATH, breaths(text, text))).lower()
    assert not any(word in response for word in ("shit", "bollock", "bastard"))


def test_the_first_pass_reports_before_the_second_has_begun(best_listener, monkeypatch):
    best_listener.expect(1, Expectation(frozenset(), Names()))
    events = best_listener.feed(breaths("Emily"))
    with monkeypatch.context() as patch:
        patch.delattr(type(best_listener.interpreter), "second")
        assert [type(next(events)), type(next(events))] == [SpeechBegan, HeardSoFar]
    (heard,) = events
    assert (type(heard), heard.interpretations[0].meaning) == (Heard, Named(("Emily",)))
    assert sum(one.probability for one in heard.interpretations) == pytest.approx(1)

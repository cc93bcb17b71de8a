"""Where utterances begin and end, and whose they are."""

import numpy as np
import pytest

from tests.simulation.voices import RATE, silence, speak
from voicehost.audio.devices.device_process import BLOCKS_PER_SEC, MIC_BATCH_BLOCKS
from voicehost.audio.voice.chimes import TUNES, chime
from voicehost.hearing import vosk
from voicehost.hearing.endpointing import Listener
from voicehost.language.expectation import Choice, Expectation
from voicehost.models import ModelError
from voicehost.protocol.events import Heard, SpeechBegan

CAPITALS = Expectation(frozenset(), Choice(("Paris", "Rome", "Madrid")))
WIZARDS = Expectation(frozenset(), Choice(("Gandalf", "Hufflepuff", "Merlin")))


def said(text):
    return np.concatenate([silence(0.3), speak(text), silence(0.7)])


def events_of(listener, sound):
    """The events, with each `Heard` as its prompt and its words."""
    return [(one.prompt, one.text) if isinstance(one, Heard) else one for one in listener.feed(sound)]


def feed(listener, sound, block):
    """Each event, with the seconds fed by then."""
    starts = range(0, len(sound), block)
    return [
        ((at + block) / RATE, event) for at in starts for event in events_of(listener, sound[at : at + block])
    ]


@pytest.mark.parametrize("block", [37, 320, 100_000])
def test_any_block_size_gives_the_same_events(listener, block):
    listener.expect(7, CAPITALS)
    events = [event for _, event in feed(listener, said("Madrid"), block)]
    assert events == [SpeechBegan(7), (7, "madrid")]


def test_an_answer_is_reported_within_a_third_of_a_second_of_sound(listener):
    listener.expect(1, CAPITALS)
    sound = said("Paris")
    end = np.flatnonzero(np.abs(sound) > 400)[-1] / RATE
    assert 0.1 < feed(listener, sound, 160)[-1][0] - end < 0.36


def test_a_hesitation_does_not_split_a_sentence(listener):
    def trimmed(text):
        loud = np.flatnonzero(np.abs(speak(text)) > 400)
        return speak(text)[loud[0] : loud[-1]]

    listener.expect(1, CAPITALS)
    events = events_of(
        listener,
        np.concatenate([silence(0.3), trimmed("It's not"), silence(0.38), trimmed("Rome"), silence(1)]),
    )
    assert events == [SpeechBegan(1), (1, "it's not rome")]


@pytest.mark.parametrize("later", [WIZARDS, None])
def test_an_utterance_belongs_to_the_prompt_at_which_it_began(listener, later):
    sound = said("I think it's Madrid")
    listener.expect(1, CAPITALS)
    assert events_of(listener, sound[:RATE]) == [SpeechBegan(1)]
    listener.expect(2, later)
    assert events_of(listener, sound[RATE:]) == [(1, "i think it's madrid")]


def test_one_just_begun_gets_its_prompts_newer_expectation(listener):
    sound = said("Hufflepuff")
    listener.expect(1, CAPITALS)
    assert events_of(listener, sound[:RATE]) == [SpeechBegan(1)]
    listener.expect(1, WIZARDS)
    assert events_of(listener, sound[RATE:]) == [(1, "hufflepuff")]


def test_an_interruption_drops_the_utterance_and_leaves_no_trace(listener):
    listener.expect(1, CAPITALS)
    events_of(listener, said("I think it's Madrid")[: 2 * RATE - 4000])
    assert listener.interrupt() == [Heard(1, ())]
    assert listener.interrupt() == []
    assert events_of(listener, said("Rome")) == [SpeechBegan(1), (1, "rome")]


def test_with_no_expectation_nothing_is_heard(listener):
    listener.expect(1, None)
    assert events_of(listener, said("Rome")) == []


def test_endless_talk_is_cut_into_bounded_utterances(listener):
    talk = speak("the kettle was boiling while everybody argued about whose turn it was to lay the table")
    babble = np.resize(talk, 15 * RATE) // 2 + np.resize(talk[9000:], 15 * RATE) // 2
    listener.expect(1, CAPITALS)
    timed = feed(listener, np.concatenate([babble, silence(1)]), 1600)
    assert len(timed) >= 4
    for (began, first), (ended, second) in zip(timed[::2], timed[1::2], strict=True):
        assert (type(first), type(second)) == (SpeechBegan, tuple)
        assert ended - began <= 12


def test_a_folder_that_is_no_model_is_named(tmp_path):
    with pytest.raises(ModelError, match=tmp_path.name):
        Listener(vosk.load(tmp_path))


@pytest.mark.parametrize("sound", TUNES)
def test_the_hosts_chimes_are_not_speech(listener, sound):
    listener.expect(1, CAPITALS)
    assert events_of(listener, np.concatenate([silence(0.3), chime(sound).at(RATE), silence(0.6)])) == []


def test_it_reports_a_pause_only_in_one_and_a_batch_before_the_utterance_is_over(listener):
    listener.expect(1, CAPITALS)
    sound, block, urgent = said("I think it's Madrid"), RATE // BLOCKS_PER_SEC, []
    for at in range(0, len(sound), block):
        if any(isinstance(event, tuple) for event in events_of(listener, sound[at : at + block])):
            break
        urgent.append(listener.in_pause)
    assert all(urgent[-MIC_BATCH_BLOCKS - 2 :])
    assert np.mean(urgent) < 0.3

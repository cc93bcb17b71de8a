"""The echo guard in a simulated room, with the real system voice and the real recogniser."""

import numpy as np
import pytest

from tests.simulation.acoustics import EchoPath, Evening, made_up_response, through
from tests.simulation.sound_table import PLANETS, QUESTION
from tests.simulation.voices import speak
from voicehost.audio.samples import RATE
from voicehost.audio.voice.chimes import TUNES, chime
from voicehost.audio.voice.playback import amplified
from voicehost.audio.voice.tts import Voice
from voicehost.hearing import vosk
from voicehost.hearing.endpointing import Listener
from voicehost.hearing.guarded_listener import GuardedListener
from voicehost.protocol.events import Heard

ROOM = made_up_response(1)


@pytest.fixture(scope="module")
def listener(model_folder):
    return Listener(vosk.load(model_folder))


@pytest.fixture(scope="module")
def question():
    with Voice() as voice:
        return amplified(voice.render(QUESTION).at(RATE), 1.0)


@pytest.fixture
def evening_with(listener):
    def begin(drift=0.0, **path):
        listener.interrupt()
        evening = Evening(GuardedListener(listener), EchoPath(ROOM, **path), drift)
        evening.listener.expect(1, PLANETS)
        evening.wait(0.5)
        return evening

    return begin


def words(evening):
    evening.wait(2)
    return [e.text for _, e in evening.run() if isinstance(e, Heard) and e.text]


def settle(evening, question):
    for _ in range(2):
        evening.host(question)
        assert words(evening) == []
    assert evening.listener.guard.converged


def answer(evening, at):
    evening.player(through(made_up_response(2), speak("Mercury") * 0.6), at)


def test_without_the_guard_the_host_would_hear_itself(listener, question):
    listener.expect(1, PLANETS)
    echo = np.pad(EchoPath(ROOM).echo_of(question), (0, RATE)).astype(np.int16)
    assert any(isinstance(e, Heard) and e.text for e in listener.feed(echo))


@pytest.mark.parametrize(("drift", "path"), [(100, {}), (-150, {"delay": 0.5}), (0, {"gain": 0})])
def test_a_player_can_interrupt(evening_with, question, drift, path):
    evening = evening_with(drift, **path)
    settle(evening, question)
    answer(evening, evening.now + 1.5)
    evening.host(question)
    assert words(evening) == ["mercury"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({}, {"response": made_up_response(3)}),
        ({}, {"delay": 0.31}),
        ({}, {"gain": 3}),
        ({"gain": 0}, {"gain": 1}),
    ],
    ids=["moved", "slipped", "turned up", "switched on"],
)
def test_a_sudden_change_shuts_the_gate_until_it_has_been_learnt(evening_with, question, before, after):
    evening = evening_with(100, **before)
    settle(evening, question)
    evening.change(**after)
    evening.host(question)
    assert words(evening) == []
    assert not all(is_open for _, is_open in evening.open_at)
    evening.host(question)
    assert words(evening) == []
    assert evening.listener.guard.converged


def test_with_a_hopeless_speaker_it_listens_straight_after_speaking(evening_with, question):
    evening = evening_with(overdrive=3, delay=0.35)
    evening.host(question)
    assert words(evening) == []
    evening.host(question)
    last_word = evening.now + 0.35
    evening.host(chime("listening").at(RATE), speech=False)
    answer(evening, last_word + 0.1)
    assert words(evening) == ["mercury"]
    assert not evening.listener.guard.converged
    assert last_word < max(at for at, is_open in evening.open_at if not is_open) < last_word + 0.4


def test_chimes_neither_shut_the_gate_nor_pass_for_speech(evening_with):
    evening = evening_with()
    evening.run()
    for sound in TUNES:
        evening.host(amplified(chime(sound).at(RATE), 1.0), speech=False)
        evening.wait(1.6)
    assert evening.run() == []
    assert all(is_open for _, is_open in evening.open_at)
    answer(evening, evening.now)
    evening.host(chime("taken").at(RATE), speech=False)
    assert words(evening) == ["mercury"]


def test_a_speaker_that_vanishes_in_mid_word_does_not_leave_it_deaf(evening_with, question):
    evening = evening_with()
    evening.host(question[: 3 * RATE])
    evening.run()
    events = evening.listener.captured(np.pad(speak("Mercury"), 3 * RATE))
    assert [e.text for e in events if isinstance(e, Heard)] == ["mercury"]


def test_a_clatter_does_not_let_in_what_is_left_of_the_host(evening_with, question, monkeypatch):
    evening = evening_with(100, gain=2)
    settle(evening, question)
    guard, passed = evening.listener.guard, []
    captured = guard.captured
    monkeypatch.setattr(guard, "captured", lambda block: passed.extend(frames := captured(block)) or frames)
    evening.player(np.random.default_rng(0).normal(0, 3000, RATE // 8), evening.now + evening.path.delay)
    evening.wait(0.12)
    evening.host(question)
    evening.run()
    levels = [frame.std() for frame in passed if frame is not None]
    after = max(at for at, level in enumerate(levels[:60]) if level > 1500) + 2
    assert max(levels[after : after + 10]) < 2 * np.median(levels)

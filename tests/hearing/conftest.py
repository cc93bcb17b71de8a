import numpy as np
import pytest

from tests.simulation.voices import silence, speak
from voicehost.dialogue.policy import decide
from voicehost.hearing import vosk, whisper
from voicehost.hearing.endpointing import Listener
from voicehost.protocol.events import Heard


@pytest.fixture(scope="session")
def loaded_listener(model_folder):
    return Listener(vosk.load(model_folder))


@pytest.fixture
def listener(loaded_listener):
    loaded_listener.interrupt()
    loaded_listener.interpreter.second_pass = None
    return loaded_listener


@pytest.fixture(scope="session")
def second_pass():
    return whisper.load("base")


@pytest.fixture
def best_listener(listener, second_pass):
    listener.interpreter.second_pass = second_pass
    return listener


@pytest.fixture
def meaning_of(listener):
    """What the host makes of a text that is spoken in one breath."""

    def meaning_of(text, expectation, voice="rms", volume=1.0):
        listener.expect(1, expectation)
        sound = (np.concatenate([silence(0.3), speak(text, voice), silence(0.7)]) * volume).astype(np.int16)
        (heard,) = [event for event in listener.feed(sound) if isinstance(event, Heard)]
        return decide(heard.interpretations, expectation.amid_talk).meaning

    return meaning_of

import numpy as np
import pytest

from tests.simulation.voices import silence, speak
from voicehost.hearing import vosk
from voicehost.hearing.endpointing import Listener
from voicehost.language.understand import understand
from voicehost.protocol.events import Heard


@pytest.fixture(scope="session")
def loaded_listener(model_folder):
    return Listener(vosk.load(model_folder))


@pytest.fixture
def listener(loaded_listener):
    loaded_listener.interrupt()
    loaded_listener.set_second_pass(None)
    return loaded_listener


@pytest.fixture
def meaning_of(listener):
    """What the host makes of a text that is spoken in one breath."""

    def meaning_of(text, expectation, voice="rms", volume=1.0):
        listener.expect(1, expectation)
        sound = (np.concatenate([silence(0.3), speak(text, voice), silence(0.7)]) * volume).astype(np.int16)
        (heard,) = [event for event in listener.feed(sound) if isinstance(event, Heard)]
        return understand(heard.utterance, expectation)

    return meaning_of

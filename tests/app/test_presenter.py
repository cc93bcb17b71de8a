from unittest.mock import Mock

import pytest

from voicehost.app.presenter import Presenter
from voicehost.protocol.effects import Emit, Hush, Say, Show
from voicehost.protocol.scene import Scene

SUSPENSE, VERDICT = Say("In 1984."), Say("Correct!")
RULING, WAITING, TICK = Emit("ruling", {}), Emit("waiting", {}), Show(Scene(1))


@pytest.fixture
def audio():
    return Mock()


@pytest.fixture
def released():
    return []


@pytest.fixture
def presenter(audio, released):
    presenter = Presenter(audio, released.append)
    presenter.present([SUSPENSE, TICK, RULING, VERDICT, WAITING])
    return presenter


def test_the_voice_gets_everything_at_once_and_the_screens_only_as_it_gets_there(presenter, audio, released):
    assert [call.args[0] for call in audio.say.call_args_list] == ["In nineteen eighty-four.", "Correct!"]
    presenter.reached(audio.cue.call_args_list[0].args[0])
    assert released == [SUSPENSE]
    presenter.reached(audio.cue.call_args.args[0])
    assert released == [SUSPENSE, TICK, RULING, VERDICT, WAITING]


def test_a_hush_drops_the_lines_but_not_what_happened(presenter, released):
    presenter.present([Hush()])
    assert released == [TICK, RULING]


def test_a_tap_shows_while_the_host_is_reading_but_never_ahead_of_an_earlier_scene(presenter, released):
    presenter.present([Show(Scene(2))])
    assert released == []
    presenter.present([Hush(), VERDICT])
    presenter.present([Show(Scene(3))])
    assert [effect.scene.prompt for effect in released if isinstance(effect, Show)] == [1, 2, 3]

import pytest

from tests.simulation.table import RIGHT, Table
from voicehost.language.meaning import Said
from voicehost.protocol.effects import Emit, Save, Say, SetVoice
from voicehost.protocol.events import KeyboardChanged, Texted
from voicehost.store.memory import Moved


@pytest.fixture
def table():
    return Table.eggheads()


def test_a_move_is_journalled_before_it_is_announced(table):
    table.type(RIGHT)
    moved = next(n for n, e in enumerate(table.latest) if isinstance(e, Save) and isinstance(e.entry, Moved))
    assert [e.event for e in table.latest[:moved] if isinstance(e, Emit)] == ["heard"]
    assert not any(isinstance(effect, Say) for effect in table.latest[:moved])


def test_a_resumed_game_sends_its_open_question_and_no_past_rulings(table):
    table.answer(1, 0, 1)
    resumed = Table(Said("resume"), memory=table.memory, seed=99)
    assert (resumed.events("question"), resumed.rulings) == ([table.question], [])
    assert resumed.scene.board == table.scene.board


def test_digits_are_secret_only_where_they_could_be_a_choice(table):
    table.say("stop", "yes")
    table.type("3")
    assert {"text": "3"} not in table.events("heard")
    table.say("resume")
    table.type("3")
    assert (table.events("heard")[-1], len(table.rulings)) == ({"text": "3"}, 1)


def test_stopping_is_confirmed(table):
    table.say("stop", "no")
    assert table.wants == "answer"
    table.say("stop", "yes")
    assert (table.wants, table.scene.mood) == ("game", "idle")


@pytest.mark.parametrize(("reply", "wants"), [("no", "answer"), ("yes", "yes_no")])
def test_a_new_game_over_an_unfinished_one_asks_first(table, reply, wants):
    table.say("stop", "yes", "start ego")
    assert "still have a game of Eggheads" in table.said
    table.say(reply)
    assert (table.wants, table.memory.unfinished.begun.game) == (wants, "eggheads")


def test_volume_and_pace_have_limits_and_are_remembered(table):
    table.say("slower", *["louder"] * 4)
    assert "as loud as I go" in table.said
    assert SetVoice(3, -1) in Table(memory=table.memory).effects


def test_the_record_counts_wins_and_forgetting_removes_a_player_from_it(table):
    table.answer(*(1, 0, 1, 0) * 4)
    table.say("no", "who's won the most")
    assert table.said.startswith("Cal and Dee share the lead, with 1 win")
    table.say("forget Cal", "no")
    assert "Cal" in table.memory.household.people
    table.say("forget Cal", "yes", "who's won the most")
    assert table.said.startswith("Dee has won the most")
    assert "Cal" not in repr((table.memory.household, table.memory.standings))


@pytest.mark.parametrize("wake", [lambda t: t.type(""), lambda t: t.send(Texted(t.scene.prompt, "Wake up"))])
def test_stop_listening_lasts_until_a_key_or_a_phone(table, wake):
    table.send(KeyboardChanged(present=True))
    table.say("stop listening")
    table.wait(86400)
    assert (table.listening.expectation, table.scene.mood) == (None, "asleep")
    wake(table)
    table.say(RIGHT)
    assert table.rulings == [True]


def test_with_no_key_or_phone_it_stops_listening_for_a_spoken_time():
    table = Table()
    table.say("stop listening", "ten")
    table.wait(590)
    assert table.listening.expectation is None
    table.wait(20)
    assert table.listening.expectation is not None

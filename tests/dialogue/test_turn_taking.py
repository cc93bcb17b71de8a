import pytest

from tests.simulation.table import ALSO_WRONG, RIGHT, WRONG, Table
from voicehost.protocol.effects import Hush
from voicehost.protocol.events import SpeechBegan, Tapped, Texted, Trouble


@pytest.fixture
def table():
    return Table.eggheads()


def test_an_answer_is_acknowledged_at_once_and_ruled_on_after_a_pause(table):
    table.hear("walrus")
    assert (table.sounds, table.said, table.rulings) == (["taken"], "", [])
    table.wait(1)
    assert table.rulings == [False]
    assert table.said.startswith(f"{WRONG}.")
    assert f" {RIGHT}." in table.said


def test_a_change_of_mind_that_begins_within_the_pause_counts(table):
    table.hear("walrus")
    table.wait(0.9)
    table.send(SpeechBegan(table.scene.prompt))
    table.wait(2)
    table.send(table.heard("no wait tiger"))
    table.wait(1)
    assert table.rulings == [True]


def test_the_other_one_of_three_is_asked_about(table):
    table.hear("walrus")
    table.hear("no wait the other one")
    assert (RIGHT in table.said, ALSO_WRONG in table.said, WRONG in table.said) == (True, True, False)
    table.say(RIGHT)
    assert table.rulings == [True]


def test_no_wait_withdraws_the_answer_and_the_host_asks_for_another(table):
    table.hear("walrus")
    table.hear("no wait")
    table.wait(6)
    assert ("your answer" in table.said, table.rulings) == (True, [])


def test_talk_after_an_answer_leaves_it_standing_and_cannot_delay_the_verdict_for_ever(table):
    table.hear("tiger")
    table.hear("put the kettle on")
    table.hear("tiger")
    table.send(SpeechBegan(table.scene.prompt))
    table.wait(6)
    assert table.rulings == [True, True]


@pytest.mark.parametrize(("reply", "rulings"), [("yes", [True]), ("no", []), (WRONG, [False])])
def test_a_doubtful_answer_is_checked(table, reply, rulings):
    table.hear("tiger", 0.4)
    assert table.said.endswith(f"{RIGHT}?")
    table.say(reply)
    assert table.rulings == rulings


def test_not_understanding_never_costs_the_question_and_the_help_grows(table):
    attempts = []
    for _ in range(8):
        table.say("[unk] [unk]")
        attempts.append(table.said)
    assert len(attempts[0]) < len(attempts[1])
    assert "the first one" in attempts[2]
    assert "bad question" in attempts[3]
    table.say(RIGHT)
    assert (table.rulings, len(table.events("question"))) == ([True], 2)


def test_silence_gets_nudges_and_then_a_pause_from_which_the_question_is_read_again(table):
    table.wait(18)
    assert not table.said
    table.wait(2)
    assert table.said
    table.wait(120)
    assert table.scene.mood == "paused"
    table.say(RIGHT, "resume")
    assert (table.question["text"] in table.said, table.rulings) == (True, [])


def test_more_time_holds_off_the_nudge(table):
    table.say("more time")
    table.wait(100)
    assert not table.said


def test_a_game_left_paused_is_put_aside_quietly_and_can_be_resumed(table):
    table.say("pause")
    table.wait(3600)
    assert (table.said, table.scene.mood) == ("", "idle")
    table.say("resume")
    assert table.events("question")[0] == table.events("question")[1]


def test_what_was_meant_for_an_earlier_prompt_is_dropped(table):
    old, late = table.scene.prompt, table.heard("tiger")
    table.say(RIGHT)
    table.send(late, Tapped(old, "Ann", (0,)), Texted(old, "Tiger", "Ann"))
    table.wait(2)
    assert table.rulings == [True]


def test_a_player_can_answer_over_the_question_but_not_before_it_has_begun(table):
    table.clock.speaking = True
    table.say(RIGHT)
    table.say(RIGHT)
    assert (table.rulings, table.latest) == ([True], [])
    table.clock.finish_speaking(cues=1)
    table.say("banana")
    assert table.latest == []
    table.say(WRONG)
    assert (table.rulings, Hush() in table.latest) == ([True, False], True)


def test_a_command_that_cuts_the_question_short_has_it_read_in_full(table):
    table.say("score")
    assert table.question["text"] not in table.said
    table.clock.speaking = True
    table.say(RIGHT, "score")
    assert table.question["text"] in table.said


def test_only_the_right_players_phone_can_answer(table):
    right = table.question["options"].index(RIGHT)
    table.tap("Ann", right)
    table.send(Texted(table.scene.prompt, RIGHT, "Dee"))
    table.tap("Cal", 7)
    assert table.rulings == []
    table.tap("Cal", right)
    assert table.rulings == [True]


def test_a_lost_microphone_is_announced_stops_the_nudges_and_has_the_question_repeated(table):
    table.send(Trouble("microphone_lost"), Trouble("microphone_lost"))
    assert table.said.count("microphone") == 1
    table.wait(600)
    assert not table.said
    table.send(Trouble("microphone_lost", over=True))
    assert table.question["text"] in table.said


def test_trouble_during_the_pause_for_corrections_waits_for_the_verdict(table):
    table.hear("tiger")
    table.send(Trouble("disk"))
    table.wait(1)
    assert (table.rulings, "can't save" in table.said) == ([True], True)


@pytest.mark.parametrize(
    "line", ["", "um", "banana", "score", "repeat", "stop", "Tiger", "final answer", "7"]
)
def test_every_typed_line_is_followed_by_exactly_one_waiting(line):
    table = Table.eggheads(typed=True)
    before = len(table.events("waiting"))
    table.type(line)
    assert len(table.events("waiting")) == before + 1


def test_an_idle_host_says_nothing_whatever_it_overhears():
    table = Table()
    table.say("what's for tea", "yes", "stop", "help", "the first one", "eggs and bread")
    table.wait(86400)
    assert (table.transcript, table.events("heard")) == ("", [])

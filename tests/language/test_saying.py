"""Keeps the examples in docs/saying.md true."""

import re
from pathlib import Path

import pytest

from tests.language.talk import PLAYERS, answer, choose
from voicehost.language.expectation import Expectation
from voicehost.language.meaning import Chatter, Picked, Probably, Torn, Unclear, Utterance
from voicehost.language.text import phrases
from voicehost.language.understand import understand

PAGE = (Path(__file__).parents[2] / "docs" / "saying.md").read_text(encoding="utf-8")
REPLIES = {"takes Rome": Picked(1), "asks which": Torn((0, 1)), "asks again": Unclear()}
REPLIES |= {"checks that you meant Rome": Probably(1), "waits": Chatter()}
COMMANDS = """
start_eggheads start_ego resume play_again repeat options pass score whose_turn help rules more_time pause
louder quieter slower faster leave join misheard not_me undo bad_question finish stop lock_in_on lock_in_off
junior_on junior_off swap_question how_to_join change_choice switch_keypad stop_listening forget record
"""


def rows(heading):
    section = PAGE.split(f"## {heading}\n")[1].split("\n## ")[0]
    found = re.findall(r'^\| (".+") \| (.+) \|$', section, re.MULTILINE)
    assert found
    return [(re.findall(r'"(.+?)"', examples), result) for examples, result in found]


@pytest.mark.parametrize("heading", ["Answering", "Conferring"])
def test_answers(heading):
    for examples, result in rows(heading):
        for text in examples:
            meaning = choose(text, lock_in=heading == "Conferring")
            assert isinstance(meaning, Chatter) if result == "waits" else meaning == REPLIES[result], text


def test_sudden_death():
    for examples, result in rows("Sudden Death"):
        for text in examples:
            meaning = answer(text, "Winston Churchill")
            if result in REPLIES:
                assert meaning == REPLIES[result], text
            else:
                assert result == f"rules it {'right' if meaning.correct else 'wrong'}", text


def test_commands():
    intents = frozenset(COMMANDS.split())
    assert intents <= phrases.load()["intents"].keys()
    for (examples, _), intent in zip(rows("Commands"), COMMANDS.split(), strict=True):
        for at, text in enumerate(examples):
            expectation = Expectation(intents, None, PLAYERS, overhearing=at == 0)
            assert understand(Utterance(text), expectation).intent == intent, text

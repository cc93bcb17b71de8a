"""Whole games by voice: synthetic players, the real recogniser."""

import subprocess

from tests.simulation.command import Running, run
from tests.simulation.driver import turns
from tests.simulation.family import AGES, Family
from tests.simulation.kitchen import Kitchen
from tests.simulation.room import Room
from tests.simulation.voices import speak


def test_a_family_plays_a_quick_game_knowing_only_its_events(model_folder, home):
    kitchen, family = Kitchen(model_folder, home, seed=2), Family(seed=2)
    kitchen.play(family)
    transcript = f"{kitchen.transcript}\nHeard: {kitchen.events('heard')}"
    people = kitchen.stage.household.people
    assert (people.keys(), people["Lucy"].age) == (AGES.keys(), AGES["Lucy"]), transcript
    assert kitchen.rulings == family.meant, transcript
    assert family.repeats <= len(kitchen.rulings) // 4, transcript
    assert kitchen.stage.memory.standings[-1].winners


def test_the_installed_command_hosts_in_a_room_with_echo_from_start_to_a_ruling(model_folder, tmp_path):
    # An earlier evening, typed, spares this one the names and the rules in real time.
    teams = ("--eggheads", "Alice,Peter", "--challengers", "George,Lucy")
    run("play", "eggheads", *teams, lines="finish now\nyes\n")
    family = Family(seed=2)
    with (
        Room(echo=True) as room,
        room.recording() as tape,
        Running("--seed", "2", env=room.environment(), cwd=tmp_path, stdin=subprocess.DEVNULL) as host,
    ):
        utterances = 0
        for reply in turns(host, family):
            if host.all("ruling"):
                break
            for words in reply:
                room.speak(speak(words, family.voice))
                utterances += 1
        assert tape.first_sound()
    assert [ruling["correct"] for ruling in host.all("ruling")] == family.meant[:1]
    assert len(host.all("heard")) <= utterances, "the host took its own voice for a player's"

"""Adds a game to a copy of the host, as its author would: two folders, and one line of the catalogue."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
import soundfile
from playwright.sync_api import expect

from tests.companion.typed_host import TypedHost
from tests.simulation.browser import chromium, open_table
from tests.simulation.command import VOICEHOST, Running, run
from tests.simulation.driver import named
from tests.simulation.voices import RATE, speak

ROOT = Path(__file__).parents[2]
GAME = Path(__file__).with_name("third_game")
SOLUTIONS = dict(line.split("\t") for line in (GAME / "prompts/riddles/cards.tsv").read_text().splitlines())
RIDDLES = ("play", "riddles", "--players", "Ann,Bob")


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("three-games")
    for part in ("voicehost", "prompts", "models"):
        shutil.copytree(ROOT / part, folder / part)
    assert not [file for file in GAME.rglob("*.*") if (folder / file.relative_to(GAME)).exists()]
    shutil.copytree(GAME, folder, dirs_exist_ok=True)
    catalogue = folder / "voicehost/games/catalogue.py"
    catalogue.write_text(catalogue.read_text().replace("\nNAMES = (", '\nNAMES = ("riddles", '))
    return folder


@pytest.fixture(autouse=True)
def three_games(copy, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(copy), prepend=os.pathsep)


def solve(host):
    host.type(SOLUTIONS[named(host.news(), "question")[-1]["text"]])


def test_it_is_offered_set_up_played_and_remembered():
    with Running("--text") as host:
        for line in ("help", "start riddles", "Ann", "that's everyone"):
            host.news()
            host.type(line)
        solve(host)
        solve(host)
        assert named(host.news(), "game_over") == [{"event": "game_over", "winner": "Ann"}]
        host.type("who's won the most")
        assert "Ann" in named(host.news(), "say")[0]["text"]
    assert "“start Riddles”" in host.all("say")[0]["text"]
    assert len({question["text"] for question in host.all("question")}) == 2


def test_it_resumes_with_its_own_kind_of_card_and_draws_its_score():
    with Running(*RIDDLES, "--text") as host:
        solve(host)
        (open_question,) = named(host.news(), "question")
    status, events, terminal = run("resume")
    assert (status, named(events, "question")) == (0, [open_question])
    assert "Board: Ann solved 1, Bob solved 0" in terminal


def test_the_table_screen_offers_it_and_draws_it_in_its_own_style(home):
    with TypedHost(home) as host, chromium() as browser:
        table = open_table(browser, host.url)
        expect(table.locator(".say")).to_contain_text(["Start Riddles", "Start Eggheads", "Start EGO"])
        for line in ("start riddles", "Ann", "that's everyone"):
            host.type(line)
        expect(table.locator(".solved")).to_have_text("Ann: 0")
        expect(table.locator(".solved")).to_have_css("font-size", "77px")


def test_it_is_started_by_voice(model_folder, tmp_path):
    soundfile.write(tmp_path / "start.wav", speak("Start riddles"), RATE)
    (tmp_path / "cases").write_text(json.dumps({"id": 1, "mode": "idle", "audio": "start.wav"}))
    heard = subprocess.check_output([VOICEHOST, "hear", tmp_path / "cases", "--no-second-opinion"])
    assert json.loads(heard)["game"] == "riddles"


def test_its_cards_are_counted_and_the_other_games_decks_still_check():
    assert b"  Riddles: 3\n" in subprocess.check_output([VOICEHOST, "deck", "list"])
    assert b"skipped" not in subprocess.check_output([VOICEHOST, "deck", "check"])

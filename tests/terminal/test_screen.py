import io
import os
import subprocess
import sys
import threading
from dataclasses import replace

import numpy as np
import pyte
import pytest
import zxingcpp

from tests.terminal.scenes import INVITATION, PLANETS, REVEAL, eggheads_scene, ego_scene, ruled_scene
from voicehost.games.catalogue import DISPLAYS
from voicehost.protocol.scene import Scene
from voicehost.terminal.screen import Screen

AWKWARD = "[red]A[/] :smile: \x1b[2J\x1b]0;t\x07\x9b\u202e\udc80\nZ"


class Terminal(io.TextIOWrapper):
    """A terminal emulator to write to, and to read as a player would."""

    def __init__(self, columns, rows, encoding):
        super().__init__(io.BytesIO(), encoding=encoding)
        self.glass = pyte.HistoryScreen(columns, rows, history=2000)
        self._emulator = pyte.Stream(self.glass)
        self.sent = ""

    def isatty(self):
        return True

    def write(self, text):
        super().write(text)  # raises as a real stream would
        self.sent += text
        self._emulator.feed(text.replace("\n", "\r\n"))

    @property
    def text(self):
        scrolled = ["".join(row[x].data for x in range(self.glass.columns)) for row in self.glass.history.top]
        return "\n".join(line.rstrip() for line in [*scrolled, *self.glass.display]).rstrip()

    def row(self, words):
        return " ".join(next(line for line in self.text.splitlines() if words in line).strip("│ ").split())

    def scan(self):
        """What a phone's camera reads, where anything uncoloured is light on dark."""
        halves = {"█": (1, 1), "▀": (1, 0), "▄": (0, 1)}
        pixels = np.zeros((2 * self.glass.lines, self.glass.columns), np.uint8)
        for y in range(self.glass.lines):
            for x, cell in self.glass.buffer[y].items():
                pixels[2 * y : 2 * y + 2, x] = halves.get(cell.data, (cell.reverse, cell.reverse))
        image = np.kron(pixels, np.full((6, 6), 255, np.uint8))
        return [code.text for code in zxingcpp.read_barcodes(image, try_invert=False)]


@pytest.fixture
def open_screen(monkeypatch):
    screens = []

    def open_screen(columns=80, rows=24, encoding="utf-8"):
        for name, value in {"COLUMNS": columns, "LINES": rows, "TERM": "xterm-256color"}.items():
            monkeypatch.setenv(name, str(value))
        terminal = Terminal(columns, rows, encoding)
        screens.append(screen := Screen(terminal, DISPLAYS))
        screen.start()
        return screen, terminal

    yield open_screen
    for screen in screens:
        screen.close()


def test_captions_scroll_above_one_board(open_screen):
    screen, terminal = open_screen()
    screen.show(eggheads_scene())
    for number in range(30):
        screen.caption(f"Line {number}.")
        screen.meter(number / 30, hearing=True)
    screen.heard("mercury")
    lines = terminal.text.splitlines()
    assert lines[:31] == [*(f" Host Line {number}." for number in range(30)), "Heard mercury"]
    assert terminal.text.count("Round 4 · Science · for 3 spaces") == 1
    assert lines[-1] == "● listening ██████████ >"


def test_eggheads_board(open_screen):
    screen, terminal = open_screen()
    screen.show(eggheads_scene())
    assert terminal.row("Eggheads") == "Eggheads Gran, Dad ✓ ✗ ·"
    assert terminal.row("Challengers") == "▸ Challengers Ada, Ben ✓ · ·"
    assert terminal.row(" 3/19").count("·") == 16
    assert terminal.row("10/19").count("·") == 9
    assert terminal.row("Mercury") == "B Mercury"
    screen.show(ruled_scene())
    assert (terminal.row("Venus"), terminal.row("Mercury")) == ("✗ A Venus", "✓ B Mercury")
    screen.show(ruled_scene(replace(PLANETS, options=())))
    assert (terminal.row("Venus"), terminal.row("Mercury")) == ("✗ Venus", "✓ Mercury")


def test_the_last_board_stays_after_closing(open_screen):
    screen, terminal = open_screen()
    screen.show(eggheads_scene(position=21, phase="over", winner="eggheads"))
    screen.close()
    assert terminal.text.count("The Eggheads win!") == 1
    assert "19/19" in terminal.text
    assert not terminal.glass.cursor.hidden


def test_ego_board(open_screen):
    screen, terminal = open_screen()
    screen.show(ego_scene())
    assert terminal.row("Ada") == "▸ Ada ●●●●●●●········ 7 ✓ has chosen"
    assert terminal.row("Ben") == "Ben ●●●●●●●●●●●●··· 12 is guessing…"
    assert terminal.row("Pancakes") == "3 Pancakes"
    screen.show(ego_scene(card=None, reveal=REVEAL, phase="deal"))
    assert terminal.row("Pancakes") == "✓ 3 Pancakes Ben"
    assert terminal.row("Chips") == "2 Chips Gran (half)"
    assert terminal.row("Ben").endswith("12 +2")
    screen.show(ego_scene(reveal=REVEAL, phase="reading"))
    assert terminal.row("Last card") == "Last card: Ada chose Pancakes, Ada +1, Ben +2"


@pytest.mark.parametrize(
    ("columns", "rows", "encoding"), [(80, 24, "utf-8"), (40, 30, "utf-8"), (80, 45, "ascii")]
)
def test_the_qr_code_scans(open_screen, columns, rows, encoding):
    screen, terminal = open_screen(columns, rows, encoding)
    screen.invite(INVITATION)
    for _ in range(40):
        screen.caption("Who else is playing?")
    assert terminal.scan() == [INVITATION.url]
    assert INVITATION.address in terminal.text
    assert INVITATION.code in terminal.text


def test_the_qr_code_gives_way_to_the_game_and_comes_back_on_request(open_screen):
    screen, terminal = open_screen(rows=40)
    screen.invite(INVITATION)
    screen.show(ego_scene())
    assert terminal.scan() == []
    assert "room code 4821" in terminal.text
    screen.invite(INVITATION)
    assert terminal.scan() == [INVITATION.url]


@pytest.mark.parametrize("put", ["caption", "heard", "typing", "eggheads", "ego", "subject", "question"])
def test_words_are_never_markup_or_escape_codes(open_screen, put):
    screen, terminal = open_screen()
    screen.caption("Still here")
    scenes = {
        "eggheads": eggheads_scene(AWKWARD),
        "ego": ego_scene(AWKWARD),
        "subject": eggheads_scene(subject=AWKWARD),
        "question": ruled_scene(replace(PLANETS, text=AWKWARD, options=(AWKWARD,) * 3)),
    }
    screen.show(scenes[put]) if put in scenes else getattr(screen, put)(AWKWARD)
    assert "[red]A[/] :smile:" in terminal.text
    assert "Still here" in terminal.text
    assert not set(terminal.sent) & set("\x07\x9b\u202e")


@pytest.mark.parametrize(("columns", "rows"), [(80, 24), (30, 10), (12, 4)])
@pytest.mark.parametrize("encoding", ["utf-8", "latin-1", "ascii"])
def test_redrawing_leaves_nothing_behind(open_screen, columns, rows, encoding):
    screen, terminal = open_screen(columns, rows, encoding)
    screen.caption("One")
    for scene in (eggheads_scene("Zoë 李 Œ" * 9, marks=(True,) * 30, spaces=500), ego_scene("Ærø"), Scene()):
        screen.show(scene)
        screen.typing("李 long " * 40)
        screen.meter(0.5, hearing=True)
    screen.caption("Two")
    screen.close()
    assert terminal.text == " Host One\n Host Two"


def test_the_meter_writes_only_its_own_row_and_only_on_a_change(open_screen):
    screen, terminal = open_screen()
    screen.show(eggheads_scene())
    terminal.sent = ""
    screen.meter(0.3, hearing=False)
    assert terminal.text.endswith("○ waiting   ███▁▁▁▁▁▁▁ >")
    assert "\n" not in terminal.sent
    terminal.sent = ""
    screen.meter(0.31, hearing=False)
    screen.show(replace(eggheads_scene(), prompt=7))
    assert terminal.sent == ""


@pytest.mark.parametrize(("level", "bars"), [(-1, 0), (float("nan"), 0), (float("inf"), 10)])
def test_a_level_out_of_range_stays_on_the_meter(open_screen, level, bars):
    screen, terminal = open_screen()
    screen.meter(level, hearing=True)
    assert terminal.row("listening").count("█") == bars


def test_threads_do_not_garble_each_other(open_screen):
    screen, terminal = open_screen()

    def work(name):
        for number in range(10):
            screen.caption(f"{name}{number}")
            screen.meter(number / 10, hearing=True)
            screen.show(Scene(mood="paused" if number % 2 else "idle"))

    threads = [threading.Thread(target=work, args=(name,)) for name in "abc"]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    screen.close()
    assert sorted(terminal.text.splitlines()) == [f" Host {name}{n}" for name in "abc" for n in range(10)]


def test_a_pipe_gets_plain_lines_and_the_board_only_when_the_score_changes():
    stream = io.TextIOWrapper(io.BytesIO(), encoding="ascii", newline="")
    screen = Screen(stream, DISPLAYS)
    screen.start()
    screen.invite(INVITATION)
    screen.caption("Hello,\nZoë\x1b")
    screen.meter(0.5, hearing=True)
    screen.typing("merc")
    screen.heard("mercury")
    screen.notice("No microphone.\nPlug one in.")
    for scene in (eggheads_scene(), ruled_scene(), ego_scene(), ego_scene(awaited=()), ego_scene(tokens=6)):
        screen.show(scene)
    screen.close()
    assert stream.buffer.getvalue().decode().splitlines() == [
        "Phones: 192.168.1.20:8123, room code 4821",
        "Host: Hello, Zoe ",
        "Heard: mercury",
        "Note: No microphone.",
        "Note: Plug one in.",
        "Board: Eggheads 3 of 19 (tick, cross); Challengers 10 of 19 (tick)",
        "Board: Tokens: Ada 7, Ben 12, Gran 4",
        "Board: Tokens: Ada 7, Ben 12, Gran 6",
    ]


@pytest.mark.parametrize("redirect", ["", ">&-", ">/dev/full"])
def test_a_dead_output_does_not_end_the_game(redirect):
    program = """
import sys
from voicehost.terminal.screen import Screen
screen = Screen(sys.stdout, {})
screen.start(); screen.caption("one"); screen.caption("two"); screen.close()
print("played on", file=sys.stderr)
"""
    reader, writer = os.pipe()
    os.close(reader)
    command = ["sh", "-c", f'PYTHONUNBUFFERED= "$0" -c "$1" {redirect}', sys.executable, program]
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert (result.returncode, result.stderr) == (0, "played on\n")

"""Times `voicehost deck add` on a big deck in each format, and what that deck then adds to the start.

    python -m scripts.bench.deck_import [--questions 50000]

The cards are the built-in ones with four options each, made distinct so that no cache flatters the result.
"""

import argparse
import csv
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from openpyxl import Workbook

from voicehost.decks.builtin import builtin_deck
from voicehost.decks.cards import QuizCard
from voicehost.decks.library import household_deck
from voicehost.games.catalogue import CARD_KINDS

Rows = list[list[str]]
HEADER = ["category", "question", "answer", "wrong1", "wrong2", "wrong3"]
IMPORT_TARGET, LOAD_TARGET = 10.0, 1.0


def make_rows(count: int) -> Rows:
    chance = random.Random(0)
    cards = [card for card in builtin_deck(CARD_KINDS).of(QuizCard) if card.wrong]
    words = sorted({word for card in cards for word in card.question.split() if word.isalpha()})
    rows = []
    for number in range(count):
        card = cards[number % len(cards)]
        options = [card.answer, *card.wrong, chance.choice(cards).answer]
        distinct = [f"{option} {chance.choice(words)}" for option in options]
        rows.append([card.category, f"For {number} points: {card.question}", *distinct])
    return rows


def write_csv(path: Path, rows: Rows) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([HEADER, *rows])


def write_xlsx(path: Path, rows: Rows) -> None:
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()
    for row in (HEADER, *rows):
        sheet.append(row)
    workbook.save(path)


def write_json(path: Path, rows: Rows) -> None:
    records = [
        {"category": category, "question": question, "correct_answer": answer, "incorrect_answers": wrong}
        for category, question, answer, *wrong in rows
    ]
    path.write_text(json.dumps({"results": records}), "utf-8")


def write_txt(path: Path, rows: Rows) -> None:
    paragraphs = (f"#Q {question}\n^ {b}\nA {a}\nB {b}\nC {c}\nD {d}\n" for _, question, b, a, c, d in rows)
    path.write_text("\n".join(paragraphs), "utf-8")


WRITERS: dict[str, Callable[[Path, Rows], None]] = {
    "csv": write_csv,
    "xlsx": write_xlsx,
    "json": write_json,
    "txt": write_txt,
}


def time_import(path: Path, home: Path) -> tuple[float, float]:
    """Seconds by the clock and of processor time, from starting Python to the deck being saved."""
    command = [sys.executable, "-c", "from voicehost.commands.deck import app; app()", "add", str(path)]
    used, began = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.perf_counter()
    subprocess.run(command, env=os.environ | {"VOICEHOST_HOME": str(home)}, capture_output=True, check=True)
    return time.perf_counter() - began, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--questions", type=int, default=50_000)
    rows = make_rows(parser.parse_args().questions)
    met = True
    print("format    MB   cards  import s  (processor)  load s  (processor)")
    for extension, write in WRITERS.items():
        with tempfile.TemporaryDirectory() as folder:
            path, home = Path(folder, f"big.{extension}"), Path(folder, "home")
            write(path, rows)
            clock, processor = time_import(path, home)
            began, used = time.perf_counter(), time.process_time()
            cards = len(household_deck(home, CARD_KINDS, sys.exit).of(QuizCard)) - len(
                builtin_deck(CARD_KINDS).of(QuizCard)
            )
            load, load_processor = time.perf_counter() - began, time.process_time() - used
            print(
                f"{extension:6} {path.stat().st_size / 1e6:5.1f} {cards:7} {clock:9.1f} {processor:12.1f}"
                f" {load:7.2f} {load_processor:12.2f}",
                flush=True,
            )
            met &= clock < IMPORT_TARGET and load < LOAD_TARGET and cards > 0.99 * len(rows)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())

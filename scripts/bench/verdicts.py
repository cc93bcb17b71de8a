"""Compares Sudden Death rulings on typed answers with people's verdicts on the same answers.

The data is a TSV of EVOUNA's TriviaQA set (Cunxiang Wang et al., 2023, Apache-2.0), with the columns
question, gold_answers (a JSON list), given and verdict. A hash of each question puts it in the half
for tuning or the half for reporting.
"""

import argparse
import csv
import json
import zlib
from collections import Counter
from pathlib import Path

from voicehost.language.expectation import Expectation, OpenAnswer
from voicehost.language.meaning import Answered, Utterance
from voicehost.language.understand import understand

HALVES = ("tuning", "reporting")
OUTCOMES = ("accepted", "put to the other team", "ruled wrong", "not ruled on")


def outcome(row: dict[str, str]) -> str:
    answer, *aliases = json.loads(row["gold_answers"])
    expectation = Expectation(frozenset(), OpenAnswer(answer, tuple(aliases), row["question"]))
    meaning = understand(Utterance(row["given"], typed=True), expectation)
    if not isinstance(meaning, Answered):
        return "not ruled on"
    return "accepted" if meaning.correct else "put to the other team" if meaning.close else "ruled wrong"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder that holds verdicts.tsv")
    parser.add_argument("--half", choices=HALVES, default="reporting")
    parser.add_argument("--misses", action="store_true", help="list each disagreement")
    arguments = parser.parse_args()
    with (arguments.folder / "verdicts.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))

    tallies: dict[str, Counter[str]] = {"right": Counter(), "wrong": Counter()}
    for row in rows:
        if HALVES[zlib.crc32(row["question"].encode()) % 2] != arguments.half:
            continue
        truth, result = "right" if row["verdict"] == "1" else "wrong", outcome(row)
        tallies[truth][result] += 1
        if arguments.misses and (truth == "right") != (result == "accepted"):
            print(truth, result, row["given"], row["gold_answers"], row["question"], sep="\t")
    for truth, tally in tallies.items():
        shares = ", ".join(f"{name} {tally[name] / tally.total():.1%}" for name in OUTCOMES)
        print(f"{tally.total()} {truth} answers: {shares}")


if __name__ == "__main__":
    main()

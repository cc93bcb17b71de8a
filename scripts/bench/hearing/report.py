"""Sets the results against the targets."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from scripts.bench.hearing.systems import Result
from scripts.bench.hearing.trials import CONDITIONS, Trial
from voicehost.language.text.phonetic_keys import sound_alike

_BINS = (0, 0.5, 0.7, 0.9, 0.98, 1.01)


@dataclass(frozen=True)
class Scored:
    trial: Trial
    condition: str
    result: Result


def _right(one: Scored) -> bool:
    taken, wanted = one.result.taken, one.trial.wanted
    if one.trial.group == "name" and taken:
        return sound_alike(str(taken), str(wanted))
    return taken == wanted


def _mistaken(one: Scored) -> bool:
    """True if it ruled, or started a game, other than as the player meant."""
    return one.result.action in ("answer", "start") and not _right(one)


def _silent(one: Scored) -> bool:
    return one.result.action == "none"


def _asked(one: Scored) -> bool:
    return one.result.action in ("reask", "confirm")


def _kinds(group: str) -> tuple[str, str]:
    return f"{group}, real", f"{group}, synthetic"


_ROWS: list[tuple[str, Callable[[Scored], bool], str, tuple[str, ...]]] = [
    ("Option right", _right, "97 / 90", ("adults", "trivia", "lock-in")),
    ("Option right", _right, "90 / 80", ("children",)),
    ("Option right", _right, "90 / 75", ("letters",)),
    ("Option right", _right, "", ("chatty, options", "between remarks")),
    ("Option right", _right, "75", ("over talk, options",)),
    ("Option right", _right, "80", ("thinking, options",)),
    ("Wrong option", _mistaken, "1 / 1", ("trivia", "lock-in")),
    ("Wrong option", _mistaken, "1 / 2", ("adults",)),
    ("Wrong option", _mistaken, "2 / 4", ("children", "letters")),
    ("Wrong option", _mistaken, "2", ("thinking, options", "over talk, options")),
    ("Scored", _mistaken, "3 / 3", (*_kinds("no option"), "option mentioned")),
    ("Scored", _mistaken, "1 / 2", ("remark, options",)),
    ("Scored", _mistaken, "2 / 2", ("remark, Sudden Death",)),
    (
        "Scored",
        _mistaken,
        "2",
        ("talk, options", "talk, Sudden Death", "noise, options", "noise, Sudden Death"),
    ),
    ("Silence", _silent, "80 / 70", ("remark, options",)),
    ("Silence", _silent, "70 / 60", ("remark, Sudden Death",)),
    ("Silence", _silent, "80", ("talk, options",)),
    ("Silence", _silent, "70", ("talk, Sudden Death",)),
    ("Silence", _silent, "100", ("talk, idle", "talk, conferring", "remark, conferring")),
    ("Accepted", _right, "95 / 85", _kinds("right")),
    ("Accepted", _right, "75", ("over talk, right",)),
    ("Accepted", _right, "80", ("thinking, Sudden Death",)),
    ("Accepted", _mistaken, "1 / 2", _kinds("wrong")),
    ("Accepted", _mistaken, "10 / 20", _kinds("near")),
    ("Ruled wrong", _mistaken, "2 / 5", _kinds("right")),
    ("Ruled wrong", _mistaken, "2", ("thinking, Sudden Death",)),
    ("Ruled wrong", _right, "70 / 50", _kinds("wrong")),
    ("Ruled wrong", _right, "", ("chatty, wrong",)),
    ("Asked again", _asked, "", (*_kinds("right"), *_kinds("wrong"))),
    ("Silence", _silent, "", _kinds("wrong")),
    ("Silence", _silent, "0 / 0", ("said twice, wrong",)),
    ("Game started", _right, "95 / 90", ("start",)),
    ("Game started", _mistaken, "0 / 0", ("like a start",)),
    ("Understood", _right, "", ("command", "request, own words", "yes or no", "name", "age")),
]
GROUPS = {group for *_, groups in _ROWS for group in groups}
_CALIBRATED = ("adults", "children", "letters", "trivia", "no option", "remark", "right", "wrong")


def lines(systems: dict[str, list[Scored]]) -> Iterator[str]:
    """Yields a Markdown table of percentages, quiet / kitchen, and then the first system's other figures."""
    yield f"| Measure | Speech | Clips | Target | {' | '.join(systems)} |"
    yield "|---" * (4 + len(systems)) + "|"
    for measure, counts, target, groups in _ROWS:
        for group in groups:
            each = [[one for one in results if one.trial.group == group] for results in systems.values()]
            if each[0]:
                clips = len(each[0]) // len(each[0][0].trial.conditions)
                cells = " | ".join(_shares(results, counts) for results in each)
                yield f"| {measure} | {group} | {clips} | {target} | {cells} |"
    first = next(iter(systems.values()))
    yield from ("", *_calibration(first), *_costs(first))


def _shares(results: list[Scored], counts: Callable[[Scored], bool]) -> str:
    each = ([counts(one) for one in results if one.condition == condition] for condition in CONDITIONS)
    return " / ".join(f"{100 * np.mean(counted):.0f}" for counted in each if counted)


def _calibration(results: list[Scored]) -> Iterator[str]:
    """Yields how often an answer that is given each probability was indeed what the player said."""
    claims = [
        (probability, taken == one.trial.wanted)
        for one in results
        for probability, taken in one.result.likeliest
        if one.trial.group.startswith(_CALIBRATED) and isinstance(taken, int)
    ]
    for low, high in itertools.pairwise(_BINS):
        if inside := [claim for claim in claims if low <= claim[0] < high]:
            said, right = np.mean(inside, axis=0)
            yield f"calibration: {len(inside)} answers given {said:.1%} were right {right:.1%} of the time"


def _costs(results: list[Scored]) -> Iterator[str]:
    answers = [one for one in results if one.trial.group in ("adults", "children", "trivia")]
    for condition in CONDITIONS:
        if delays := [one.result.delay for one in answers if one.condition == condition and one.result.delay]:
            median, slow = 1000 * np.percentile(delays, (50, 95))
            yield f"delay, {condition}: median {median:.0f} ms, 95th percentile {slow:.0f} ms"
    for group in sorted({one.trial.group for one in results if one.trial.group.startswith("talk")}):
        cpu, seconds = np.sum(
            [(one.result.cpu, one.result.seconds) for one in results if one.trial.group == group], 0
        )
        if seconds:
            yield f"CPU, {group}: {cpu / seconds:.1%} of a core"

"""Sets the results against the targets."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from scripts.bench.hearing.trials import Trial
from voicehost.commands.hear.replay import Response
from voicehost.language.meaning import Answered, Picked, Said
from voicehost.language.text.phrases import START

CONDITIONS = ("quiet", "kitchen")


@dataclass(frozen=True)
class Result:
    trial: Trial
    condition: str
    room: str
    response: Response
    seconds: float
    """Of sound."""
    cpu: float
    delay: float | None
    """From the end of the speech to the host's response, in sound alone."""

    @property
    def taken(self) -> int | bool | str | None:
        match self.response.meaning:
            case Picked(option):
                return option
            case Answered(correct=correct):
                return correct
            case Said(intent) if intent.startswith(START) and self.trial.asked is None:
                return intent.removeprefix(START)
        return None

    @property
    def right(self) -> bool:
        return self.taken == self.trial.wanted

    @property
    def mistaken(self) -> bool:
        return self.taken is not None and not self.right


def _right(result: Result) -> bool:
    return result.right


def _mistaken(result: Result) -> bool:
    return result.mistaken


_KINDS = ("real", "synthetic")
_ROWS: list[tuple[str, str, Callable[[Result], bool], str]] = [
    *(("Option right", group, _right, "97 / 90") for group in ("adults", "trivia", "lock-in")),
    *(("Option right", group, _right, "90 / 75") for group in ("children", "letters")),
    *(("Wrong option", group, _mistaken, "1 / 1") for group in ("trivia", "lock-in")),
    ("Wrong option", "adults", _mistaken, "1 / 2"),
    *(("Wrong option", group, _mistaken, "2 / 4") for group in ("children", "letters")),
    *(("Scored as an option", f"no option, {kind}", _mistaken, "3 / 3") for kind in _KINDS),
    *(("Sudden Death accepted", f"right, {kind}", _right, "95 / 85") for kind in _KINDS),
    *(("Sudden Death ruled wrong", f"right, {kind}", _mistaken, "2 / 5") for kind in _KINDS),
    *(("Sudden Death ruled wrong", f"wrong, {kind}", _right, "70 / 50") for kind in _KINDS),
    *(("Sudden Death accepted", f"wrong, {kind}", _mistaken, "1 / 2") for kind in _KINDS),
    *(("Sudden Death accepted", f"near, {kind}", _mistaken, "10 / 20") for kind in _KINDS),
    ("Game started", "start", _right, "95 / 90"),
]


def lines(systems: dict[str, list[Result]]) -> Iterator[str]:
    """A Markdown table: percentages, quiet / kitchen."""
    yield f"| Measure | Speech | Clips | Target | {' | '.join(systems)} |"
    yield "|---" * (4 + len(systems)) + "|"
    for measure, group, counts, target in _ROWS:
        results = [_of(results, group) for results in systems.values()]
        if results[0]:
            cells = (
                " / ".join(_share(each, condition, counts) for condition in CONDITIONS) for each in results
            )
            yield f"| {measure} | {group} | {len(results[0]) // 2} | {target} | {' | '.join(cells)} |"
    for group in dict.fromkeys(r.trial.group for each in systems.values() for r in each if r.trial.is_talk):
        results = [_of(results, group) for results in systems.values()]
        spoke = (str(sum(r.response.meaning is not None for r in each)) for each in results)
        yield f"| Clips responded to | {group} | {len(results[0])} | 0 | {' | '.join(spoke)} |"
    yield ""
    if "host" in systems:
        yield from _by_room(systems["host"])
        yield from _costs(systems["host"])


def _by_room(results: list[Result]) -> Iterator[str]:
    answers = _of(results, "adults") + _of(results, "trivia")
    for room in sorted({result.room for result in answers} - {""}):
        right = [result.right for result in answers if result.room == room]
        yield f"adults and trivia right, {room}: {100 * np.mean(right):.0f}% of {len(right)}"


def _of(results: list[Result], group: str) -> list[Result]:
    return [result for result in results if result.trial.group == group]


def _share(results: list[Result], condition: str, counts: Callable[[Result], bool]) -> str:
    return f"{100 * np.mean([counts(result) for result in results if result.condition == condition]):.1f}"


def _costs(results: list[Result]) -> Iterator[str]:
    answers = [r for r in results if not r.trial.is_talk]  # Talk has no end of speech to count from.
    for condition in CONDITIONS:
        if delays := [r.delay for r in answers if r.condition == condition and r.delay is not None]:
            median, slow = 1000 * np.percentile(delays, (50, 95))
            yield f"delay, {condition}: median {median:.0f} ms, 95th percentile {slow:.0f} ms"
    kinds = {r.trial.group if r.trial.is_talk else "answers" for r in results}
    for kind in sorted(kinds):
        each = [r for r in results if (r.trial.group if r.trial.is_talk else "answers") == kind]
        yield f"CPU, {kind}: {100 * sum(r.cpu for r in each) / sum(r.seconds for r in each):.1f}% of a core"

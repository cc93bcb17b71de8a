"""Plays a game once in peace, then again while killing the host, and holds the two against each other."""

import os
import random
import tempfile
import time
from dataclasses import dataclass

from tests.simulation.command import Running
from tests.simulation.driver import Fields, turns
from tests.simulation.family import Typist

_SCORING = ("ruling", "round_won", "reveal", "game_over")


@dataclass(frozen=True)
class Step:
    prompt: tuple[Fields, Fields | None]
    line: str
    results: list[Fields]


def survive(game: tuple[str, ...], seed: int, most_kills: int) -> int:
    """Returns the number of kills. Raises AssertionError if any of them lost or changed anything."""
    arguments = (*game, "--seed", str(seed))
    steps, chance = _in_peace(arguments, seed), random.Random(seed)
    kills, earliest, latest = 0, 0, 0
    with tempfile.TemporaryDirectory() as home:
        while True:
            with _host(("resume",) if kills else arguments, home) as host:
                prompt = _prompt(host, host.until("waiting"))
                if prompt[0]["for"] == "game":
                    assert latest == len(steps), "the unfinished game was lost"
                    return kills
                allowed = [n for n in (earliest, latest) if n < len(steps) and steps[n].prompt == prompt]
                assert allowed, f"resumed at {prompt}, not at {steps[earliest].prompt}"
                at = allowed[0]
                calm = chance.randrange(len(steps) // 4) if kills < most_kills else len(steps)
                for step in steps[at : at + calm]:
                    assert _take(host, step.line) == step.results
                    at += 1
                if at == len(steps):
                    return kills
                assert _prompt(host, host.events[-1]) == steps[at].prompt
                announced = len(host.events)
                host.type(steps[at].line)
                time.sleep(chance.uniform(0, 0.02))
                host.kill()
            kills += 1
            moved_on = any(event["event"] in (*_SCORING, "waiting") for event in host.events[announced:])
            earliest, latest = at + moved_on, at + 1


def _in_peace(arguments: tuple[str, ...], seed: int) -> list[Step]:
    with tempfile.TemporaryDirectory() as home, _host(arguments, home) as host:
        return [
            Step(_prompt(host, host.events[-1]), line, _take(host, line))
            for (line,) in turns(host, Typist(seed))
        ]


def _host(arguments: tuple[str, ...], home: str) -> Running:
    return Running(*arguments, "--text", env=os.environ | {"VOICEHOST_HOME": home})


def _prompt(host: Running, waiting: Fields) -> tuple[Fields, Fields | None]:
    about = {"answer": "question", "keypad": "question", "order": "round"}.get(waiting["for"])
    return waiting, host.all(about)[-1] if about else None


def _take(host: Running, line: str) -> list[Fields]:
    before = len(host.events)
    host.type(line)
    host.until("waiting")
    return [event for event in host.events[before:] if event["event"] in _SCORING]

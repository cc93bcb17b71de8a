"""Measures how well the host hears, beside two baselines. docs/hearing.md has the method and the figures."""

import argparse
import json
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from rich.console import Console
from rich.progress import track

from scripts.bench.hearing import clips, report
from scripts.bench.hearing.baselines import Asked, OpenVocabulary, PlainGrammar
from scripts.bench.hearing.trials import HALVES, Trial, trials
from voicehost.audio.samples import RATE, Samples
from voicehost.commands.hear.replay import Response, respond_to_sound
from voicehost.hearing import vosk, whisper
from voicehost.hearing.endpointing import Listener
from voicehost.models import speech_model

System = Callable[[Asked, Samples], Response]


def _host(model_folder: Path, alone: bool = False) -> System:
    listener = Listener(vosk.load(model_folder))
    listener.set_second_pass(None if alone else whisper.load())
    return lambda asked, samples: respond_to_sound(asked, [samples], listener)


SYSTEMS: dict[str, Callable[[Path], System]] = {
    "host": _host,
    "alone": partial(_host, alone=True),
    "open": OpenVocabulary,
    "plain": PlainGrammar,
}


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds speech/ and quiz-files/")
    parser.add_argument("--half", choices=(*HALVES, "both"), default="report")
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS, default=list(SYSTEMS))
    parser.add_argument("--groups", nargs="+", default=[""], help="only the groups whose names begin so")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only every Nth clip of each group")
    parser.add_argument(
        "--wait", type=int, default=0, metavar="SECONDS", help="of the room before each answer"
    )
    parser.add_argument("--misses", type=Path, help="write what went wrong here, a JSON line each")
    parser.add_argument("--cache", type=Path, default=Path(tempfile.gettempdir()) / "voicehost-clips")
    parser.add_argument("--model", type=Path)
    return parser.parse_args()


def _chosen(options: argparse.Namespace) -> list[Trial]:
    groups = defaultdict(list)
    for half in HALVES if options.half == "both" else [options.half]:
        for trial in trials(options.data, half):
            if trial.group.startswith(tuple(options.groups)):
                groups[trial.group].append(trial)
    # Shuffled by name, or every Nth would be the same few voices.
    shuffled = (sorted(group, key=lambda trial: clips.fingerprint(trial.source)) for group in groups.values())
    return [trial for group in shuffled for trial in group[:: options.every]]


def _run(
    system: System, trial: Trial, kitchen: clips.Kitchen, options: argparse.Namespace
) -> Iterator[report.Result]:
    quiet = np.pad(clips.load(trial.source, options.cache), (options.wait * RATE, 0))
    sounds = [("", quiet)]
    if not trial.is_talk:
        sounds.append(kitchen.play(quiet, clips.fingerprint(trial.source)))
    for condition, (room, samples) in zip(report.CONDITIONS, sounds, strict=False):
        began = time.process_time()
        response = system(trial.asked, samples)
        cpu = time.process_time() - began
        delay = None if response.at is None else response.at - clips.speech_span(quiet).stop / RATE
        yield report.Result(trial, condition, room, response, len(samples) / RATE, cpu, delay)


def _miss(system: str, result: report.Result) -> str:
    trial = result.trial
    case = {"system": system, "group": trial.group, "condition": result.condition, "said": str(trial.source)}
    return json.dumps(case | result.response.fields() | {"asked": repr(trial.asked)}) + "\n"


def main() -> None:
    options = _options()
    chosen, kitchen = _chosen(options), clips.Kitchen(options.data / "speech")
    results = {}
    for name in options.systems:
        system = SYSTEMS[name](speech_model(options.model))
        progress = track(chosen, name, console=Console(stderr=True), transient=True, auto_refresh=False)
        results[name] = [r for trial in progress for r in _run(system, trial, kitchen, options)]
    print("\n".join(report.lines(results)))
    if options.misses:
        misses = (
            _miss(name, r)
            for name, each in results.items()
            for r in each
            if not r.right or (r.trial.is_talk and r.response.meaning)
        )
        options.misses.write_text("".join(misses), encoding="utf-8")


if __name__ == "__main__":
    main()

"""Runs a file of cases: results to standard output, faults to standard error."""

import json
import sys
from functools import cache, partial
from pathlib import Path

from voicehost.commands.hear.cases import CaseError, parse, recording
from voicehost.commands.hear.replay import respond_to_sound, respond_to_text
from voicehost.hearing import tiers, vosk, whisper
from voicehost.hearing.endpointing import Listener
from voicehost.language.requests import matcher
from voicehost.models import ModelError


def run(path: Path, model: Path | None, allowed: list[tiers.Tier]) -> bool:
    """Runs every case, even after a bad one. True if all could be run."""
    try:
        lines = path.read_bytes().splitlines()
    except OSError as error:
        print(f"Can't read {path}: {error.strerror}", file=sys.stderr)
        return False
    listener = cache(lambda: _load_listener(model, allowed))  # Typed cases need no recogniser.
    requests = cache(lambda: matcher.best_available(partial(print, file=sys.stderr)))
    all_ran = True
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            case = parse(line)
            if case.audio is None:
                response = respond_to_text(case.asked, case.text or "", requests())
            elif isinstance(loaded := listener(), Listener):
                response = respond_to_sound(case.asked, recording(path.parent / case.audio), loaded)
            else:
                raise CaseError(str(loaded))
            print(json.dumps({"id": case.id, **response.fields()}), flush=True)
        except CaseError as error:
            print(f"{path}, line {number}: {error}", file=sys.stderr)
            all_ran = False
    return all_ran


def _load_listener(model: Path | None, allowed: list[tiers.Tier]) -> Listener | ModelError:
    """Returns the listener, or the error, so that a failure is cached too."""
    try:
        listener = Listener(vosk.load(model))
    except ModelError as error:
        return error
    listener.interpreter.second_pass = tiers.choose(allowed, whisper.load, partial(print, file=sys.stderr))
    return listener

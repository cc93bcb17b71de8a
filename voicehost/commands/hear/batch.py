"""Runs a file of cases: results to standard output, faults to standard error."""

import json
import sys
from functools import cache
from pathlib import Path

from voicehost.commands.hear.cases import CaseError, parse, recording
from voicehost.commands.hear.replay import respond_to_sound, respond_to_text
from voicehost.hearing import vosk, whisper
from voicehost.hearing.endpointing import Listener
from voicehost.models import ModelError


def run(path: Path, model: Path | None, second_opinion: bool) -> bool:
    """Runs every case, even after a bad one. True if all could be run."""
    try:
        lines = path.read_bytes().splitlines()
    except OSError as error:
        print(f"Can't read {path}: {error.strerror}", file=sys.stderr)
        return False
    listener = cache(lambda: _load_listener(model, second_opinion))  # Typed cases need no model.
    all_ran = True
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            case = parse(line)
            if case.audio is None:
                response = respond_to_text(case.asked, case.text or "")
            elif isinstance(loaded := listener(), Listener):
                response = respond_to_sound(case.asked, recording(path.parent / case.audio), loaded)
            else:
                raise CaseError(str(loaded))
            print(json.dumps({"id": case.id, **response.fields()}), flush=True)
        except CaseError as error:
            print(f"{path}, line {number}: {error}", file=sys.stderr)
            all_ran = False
    return all_ran


def _load_listener(model: Path | None, second_opinion: bool) -> Listener | ModelError:
    """Returns the listener, or the error, so that a failure is cached too."""
    try:
        listener = Listener(vosk.load(model))
    except ModelError as error:
        return error
    try:
        listener.set_second_pass(whisper.load() if second_opinion else None)
    except ModelError as error:
        print(error, file=sys.stderr)
    return listener

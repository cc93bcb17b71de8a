"""Runs a file of cases: results to standard output, faults to standard error."""

import json
import sys
from pathlib import Path

from voicehost.commands.hear.cases import Case, CaseError, parse, recording
from voicehost.commands.hear.replay import Response, respond_to_sound, respond_to_text
from voicehost.hearing import vosk, whisper
from voicehost.hearing.endpointing import Listener
from voicehost.models import ModelError


class _Host:
    """Loads the speech model for the first recording, if there is one, and tries only once."""

    def __init__(self, folder: Path, model: Path | None, second_opinion: bool) -> None:
        self._folder, self._model, self._second_opinion = folder, model, second_opinion
        self._listener: Listener | ModelError | None = None

    def respond(self, case: Case) -> Response:
        if case.audio is None:
            return respond_to_text(case.asked, case.text or "")
        return respond_to_sound(case.asked, recording(self._folder / case.audio), self._listening())

    def _listening(self) -> Listener:
        if self._listener is None:
            try:
                self._listener = self._loaded()
            except ModelError as error:
                self._listener = error
        if isinstance(self._listener, ModelError):
            raise CaseError(str(self._listener))
        return self._listener

    def _loaded(self) -> Listener:
        listener = Listener(vosk.load(self._model))
        try:
            listener.set_second_pass(whisper.load() if self._second_opinion else None)
        except ModelError as error:
            print(error, file=sys.stderr)
        return listener


def run(path: Path, model: Path | None, second_opinion: bool = False) -> bool:
    """Whether every case could be run. A bad one doesn't stop the rest."""
    try:
        lines = path.read_bytes().splitlines()
    except OSError as error:
        print(f"Can't read {path}: {error.strerror}", file=sys.stderr)
        return False
    host, all_ran = _Host(path.parent, model, second_opinion), True
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            case = parse(line)
            print(json.dumps({"id": case.id, **host.respond(case).fields()}), flush=True)
        except CaseError as error:
            print(f"{path}, line {number}: {error}", file=sys.stderr)
            all_ran = False
    return all_ran

"""The `--events` stream: one JSON object a line, flushed at once."""

import contextlib
import json
import os
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import BinaryIO

STANDARD_OUTPUT = "-"


class EventStream:
    def __init__(self, target: str | None, notice: Callable[[str], None]) -> None:
        """Opens the target, or raises OSError."""
        self._notice = notice
        self._file: BinaryIO | None = None
        if target == STANDARD_OUTPUT:
            self._file = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
            # Libraries and child processes print too, and none of that may land among the events.
            os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        elif target is not None:
            self._file = Path(target).open("wb")  # noqa: SIM115 (it stays open until `close`)

    def write(self, event: str, fields: Mapping[str, object]) -> None:
        if self._file is None:
            return
        try:
            self._file.write(json.dumps({"event": event, **fields}).encode() + b"\n")
            self._file.flush()
        except OSError as error:
            self._notice(f"Events can no longer be written ({error.strerror}). Play goes on without them.")
            self.close()

    def close(self) -> None:
        file, self._file = self._file, None
        if file:
            with contextlib.suppress(OSError):
                file.close()

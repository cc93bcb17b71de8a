"""The `voicehost` command."""

import atexit
import os
import sys
from typing import NoReturn

import typer

from voicehost.commands import deck, play, service
from voicehost.commands.doctor import doctor
from voicehost.commands.hear import hear

# Tracebacks stay plain: the decorated kind prints local variables, and those can hold a secret.
app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.callback(invoke_without_command=True)(play.listen)
app.add_typer(play.quick_starts(), name="play")
app.command()(play.resume)
app.command()(hear)
app.add_typer(deck.app, name="deck")
app.command()(doctor)
app.add_typer(service.app, name="service")


def main() -> None:
    status = 1
    atexit.register(lambda: _exit_now(status))  # Before the command's own clean-ups, so it runs after them.
    try:
        app(prog_name="voicehost")
    except SystemExit as ending:
        status = ending.code if isinstance(ending.code, int) else int(ending.code is not None)
        raise


def _exit_now(status: int) -> NoReturn:
    """Exits without Python's teardown, which aborts if a background thread is inside C++ code."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except (OSError, ValueError):
            status = status or 1
    os._exit(status)

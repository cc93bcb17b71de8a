"""`voicehost hear`: reports how the host would take a recording or a phrase."""

from pathlib import Path
from typing import Annotated

import typer

from voicehost.app.settings import Settings
from voicehost.commands.options import with_options


@with_options
def hear(
    cases: Annotated[
        Path, typer.Argument(metavar="CASES.jsonl", help="One case a line, as in docs/hearing.md.")
    ],
    settings: Settings,
) -> None:
    """Say how the host would take each recording or phrase."""
    from voicehost.commands.hear.batch import run
    from voicehost.hearing.whisper import allowed

    if not run(cases, settings.model, allowed(settings.hearing, settings.second_opinion, settings.voice)):
        raise typer.Exit(1)

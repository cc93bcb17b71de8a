"""`voicehost hear`: how the host would take each recording or phrase."""

from pathlib import Path
from typing import Annotated

import typer

from voicehost.commands.options import Options, with_options


@with_options
def hear(
    cases: Annotated[
        Path, typer.Argument(metavar="CASES.jsonl", help="One case a line, as in docs/hearing.md.")
    ],
    options: Options,
) -> None:
    """Say how the host would take each recording or phrase."""
    from voicehost.commands.hear.batch import run
    from voicehost.hearing.whisper import is_wanted

    raise typer.Exit(0 if run(cases, options.model, is_wanted(options.second_opinion, options.voice)) else 1)

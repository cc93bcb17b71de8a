"""`voicehost doctor`: checks the set-up, and names the fix for each fault."""

import sys

import typer

from voicehost.app.settings import Mic, Model, Speaker, Voice


def doctor(mic: Mic = None, speaker: Speaker = None, voice: Voice = None, model: Model = None) -> None:
    """Check the microphone, speaker, voice, models and network, and remember the devices chosen."""
    from voicehost.commands.doctor.checks import run_checks
    from voicehost.commands.doctor.report import Report

    report = Report(attended=all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)))
    run_checks(report, mic=mic, speaker=speaker, voice=voice, model=model)
    raise typer.Exit(report.conclude())

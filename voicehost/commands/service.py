"""The commands `voicehost service install` and `uninstall`."""

import os
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from voicehost import paths
from voicehost.app.settings import Bind, Hearing, Mic, Model, Port, SecondOpinion, Speaker, Voice
from voicehost.commands import systemd
from voicehost.hearing import tiers

app = typer.Typer(help="Start the host at boot, with no screen or login.", no_args_is_help=True)

_echo = partial(typer.echo, err=True)


@app.command()
def install(
    mic: Mic = None,
    speaker: Speaker = None,
    voice: Voice = None,
    model: Model = None,
    hearing: Hearing = None,
    second_opinion: SecondOpinion = None,
    bind: Bind = None,
    port: Port = None,
    show: Annotated[bool, typer.Option("--print", help="Print the unit and change nothing.")] = False,
) -> None:
    """Start the host now and at every boot, with these options."""
    # The service starts in another folder, with none of this shell's variables.
    if voice and voice.lower().endswith(".onnx"):
        voice = str(Path(voice).expanduser().absolute())
    model = model and model.expanduser().absolute()
    options = {"mic": mic, "speaker": speaker, "voice": voice, "model": model, "bind": bind, "port": port}
    command = [_executable(), *(f"--{name}={value}" for name, value in options.items() if value is not None)]
    if hearing:
        command.append(f"--hearing={hearing}")
    if second_opinion is not None:
        command.append("--second-opinion" if second_opinion else "--no-second-opinion")
    folders = {"VOICEHOST_HOME": paths.home(), "VOICEHOST_DOWNLOADS": paths.downloads()}
    with _exit_on_error():
        user = systemd.account()
        unit = systemd.unit(user, command, {name: str(path.absolute()) for name, path in folders.items()})
        if show:
            typer.echo(unit, nl=False)
            return
        systemd.require_systemd()
        _fetch_models(model, voice, hearing, second_opinion)
        systemd.install(user, unit)
    if not find_spec("evdev"):
        _echo("The service cannot read a number pad until evdev is installed (the 'keypad' extra).")
    _echo("The host is starting, and will at every boot. To read what it says: journalctl -fu voicehost")


@app.command()
def uninstall() -> None:
    """Stop the host and no longer start it at boot. Games and settings stay."""
    with _exit_on_error():
        _echo("The service is removed." if systemd.uninstall() else "The service is not installed.")


def _executable() -> str:
    started_as = Path(sys.argv[0])
    if started_as.name == "voicehost" and os.access(started_as, os.X_OK):
        return str(started_as.absolute())
    return str(Path(sysconfig.get_path("scripts"), "voicehost"))


def _fetch_models(
    model: Path | None, voice: str | None, hearing: tiers.Tier | None, second_opinion: bool | None
) -> None:
    """Downloads the models now, while someone can see a failure. Only Vosk's is essential."""
    from voicehost import models
    from voicehost.hearing import whisper

    try:
        models.speech_model(model)
    except models.ModelError as error:
        raise systemd.ServiceError(f"{error}\nThe service was not installed.") from error
    if voice != "system" and find_spec("piper"):
        try:
            models.piper_voice(voice or models.DEFAULT_VOICE)
        except models.ModelError as error:
            _echo(str(error))
    tiers.choose(whisper.allowed(hearing, second_opinion, voice), whisper.load, _echo)


@contextmanager
def _exit_on_error() -> Iterator[None]:
    try:
        yield
    except systemd.ServiceError as error:
        _echo(str(error))
        raise typer.Exit(1) from error

"""The options that the playing commands share."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from voicehost.app.settings import Settings

Text = Annotated[bool, typer.Option("--text", help="Type instead of speaking; needs no model or sound.")]
Seed = Annotated[int | None, typer.Option("--seed", metavar="N", help="Make chance repeatable.")]
DeckFile = Annotated[Path | None, typer.Option("--deck", metavar="FILE", help="Play with only these cards.")]
Events = Annotated[
    str | None,
    typer.Option("--events", metavar="FILE", help="Write events as JSON lines; - is standard output."),
]
Bind = Annotated[
    str | None,
    typer.Option(
        "--bind", metavar="ADDRESS", envvar="VOICEHOST_BIND", help="Serve phones on this address only."
    ),
]
Port = Annotated[
    int | None,
    typer.Option("--port", metavar="N", min=0, max=65535, help="The port for phones; 0 picks one."),
]
Mic = Annotated[
    str | None, typer.Option("--mic", metavar="NAME", help="The microphone, by part of its name.")
]
Speaker = Annotated[str | None, typer.Option("--speaker", metavar="NAME", help="The speaker, likewise.")]
Voice = Annotated[
    str | None, typer.Option("--voice", metavar="NAME|system", help="A Piper voice, or system.")
]
Model = Annotated[
    Path | None,
    typer.Option("--model", metavar="DIR", envvar="VOICEHOST_MODEL", help="A Vosk model's folder."),
]
SecondOpinion = Annotated[
    bool | None,
    typer.Option(
        "--second-opinion/--no-second-opinion",
        help="Check unclear answers with Whisper; the default, except with --voice system.",
        show_default=False,
    ),
]


_SHARED = {
    "text": Text, "seed": Seed, "deck": DeckFile, "events": Events, "bind": Bind, "port": Port, "mic": Mic,
    "speaker": Speaker, "voice": Voice, "model": Model, "second_opinion": SecondOpinion,
}  # fmt: skip


def with_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command an option for each field of `Settings`, and hands it all of them as `settings`."""
    own = [p for p in inspect.signature(command).parameters.values() if p.name != "settings"]
    shared = [p.replace(annotation=_SHARED[p.name]) for p in inspect.signature(Settings).parameters.values()]

    @functools.wraps(command)
    def gathered(**given: Any) -> None:
        command(settings=Settings(**{name: given.pop(name) for name in _SHARED}), **given)

    gathered.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
    gathered.__annotations__ = {parameter.name: parameter.annotation for parameter in (*own, *shared)}
    return gathered

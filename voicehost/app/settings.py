"""The host's settings, each declared with the command-line option that sets it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Option

from voicehost.hearing.tiers import Tier

Bind = Annotated[
    str | None, Option(metavar="ADDRESS", envvar="VOICEHOST_BIND", help="Serve phones on this address only.")
]
Port = Annotated[int | None, Option(metavar="N", min=0, max=65535, help="The port for phones; 0 picks one.")]
Mic = Annotated[str | None, Option(metavar="NAME", help="The microphone, by part of its name.")]
Speaker = Annotated[str | None, Option(metavar="NAME", help="The speaker, likewise.")]
Voice = Annotated[str | None, Option(metavar="NAME|system", help="A Piper voice, or system.")]
Model = Annotated[Path | None, Option(metavar="DIR", envvar="VOICEHOST_MODEL", help="A Vosk model's folder.")]
Hearing = Annotated[
    Tier | None, Option(help="Whisper's size, or Vosk alone; by default the best that this machine can run.")
]
SecondOpinion = Annotated[
    bool | None,
    Option(
        help="Use Whisper even on a slow machine or with --voice system, or never.",
        show_default=False,
    ),
]


@dataclass(frozen=True)
class Settings:
    """The options that the playing commands share. docs/interfaces.md describes them."""

    text: Annotated[bool, Option("--text", help="Type instead of speaking; needs no model or sound.")] = False
    seed: Annotated[int | None, Option(metavar="N", help="Make chance repeatable.")] = None
    deck: Annotated[Path | None, Option(metavar="FILE", help="Play with only these cards.")] = None
    events: Annotated[
        str | None, Option(metavar="FILE", help="Write events as JSON lines; - is standard output.")
    ] = None
    bind: Bind = None
    port: Port = None
    mic: Mic = None
    speaker: Speaker = None
    voice: Voice = None
    model: Model = None
    hearing: Hearing = None
    second_opinion: SecondOpinion = None

"""How a host is to run."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Settings:
    """One field for each shared option of the command line; docs/interfaces.md describes them."""

    text: bool = False
    seed: int | None = None
    deck: Path | None = None
    events: str | None = None
    bind: str | None = None
    port: int | None = None
    mic: str | None = None
    speaker: str | None = None
    voice: str | None = None
    model: Path | None = None
    second_opinion: bool | None = None

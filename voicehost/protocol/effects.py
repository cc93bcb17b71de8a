"""What the dialogue asks to have done. Screens and events keep pace with the speech around them."""

from dataclasses import dataclass
from enum import StrEnum, auto

from voicehost.decks.cards import Respellings
from voicehost.language.expectation import Expectation
from voicehost.protocol.scene import Invitation, Scene
from voicehost.store.memory import Entry


class Chime(StrEnum):
    LISTENING = auto()
    TAKEN = auto()
    RIGHT = auto()
    WRONG = auto()
    KEY = auto()
    REVEAL = auto()
    ROUND = auto()
    WIN = auto()


@dataclass(frozen=True)
class Say:
    text: str
    respellings: Respellings = ()


@dataclass(frozen=True)
class Play:
    sound: Chime


@dataclass(frozen=True)
class Rest:
    seconds: float


@dataclass(frozen=True)
class Hush:
    """Stop talking, and drop what is still to be said."""


@dataclass(frozen=True)
class Cue:
    """Answer with `Reached` when the speech has got this far."""

    number: int


@dataclass(frozen=True)
class Prepare:
    """Lines that are likely to be wanted soon."""

    lines: tuple[Say, ...]


@dataclass(frozen=True)
class SetVoice:
    volume: int
    pace: int


@dataclass(frozen=True)
class Listen:
    prompt: int
    expectation: Expectation | None


@dataclass(frozen=True)
class Show:
    scene: Scene


@dataclass(frozen=True)
class Emit:
    """One line of the event stream."""

    event: str
    fields: dict[str, object]


@dataclass(frozen=True)
class Save:
    """Written before anything else of the same step is done."""

    entry: Entry


@dataclass(frozen=True)
class Invite:
    """Put the QR code on the host's screen."""

    invitation: Invitation


@dataclass(frozen=True)
class DecideSeat:
    request: int
    agreed: bool


@dataclass(frozen=True)
class FreeSeat:
    player: str


Untimed = Listen | Invite | DecideSeat | FreeSeat
Timed = Say | Show | Emit | Cue
"""What must wait for the speech before it."""
Effect = Timed | Untimed | Play | Rest | Hush | Prepare | SetVoice | Save

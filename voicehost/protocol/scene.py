"""What the screens show. Everyone may see all of it: no field can hold a secret."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Mood(StrEnum):
    IDLE = auto()
    SETUP = auto()
    PLAYING = auto()
    PAUSED = auto()
    ASLEEP = auto()


class PadKind(StrEnum):
    SECRET = auto()
    """A hidden choice among options, sent as `Tapped`."""
    ANSWER = auto()
    """An open choice among options, sent as `Tapped`."""
    TEXT = auto()
    """Typed words, sent as `Texted`."""


@dataclass(frozen=True)
class Pad:
    """What phones may send for the open prompt."""

    kind: PadKind
    players: tuple[str, ...] = ()
    """Whose phones may; if none is named, any phone that has joined."""
    options: tuple[str, ...] = ()
    may_halve: tuple[str, ...] = ()
    """Who may choose two options."""
    serving: str | None = None
    """Whom the shared keypads serve next."""
    label: str = ""
    """What to type, such as "Name"."""


@dataclass(frozen=True)
class Scene:
    prompt: int = 0
    mood: Mood = Mood.IDLE
    game: str | None = None
    board: object = None
    """The game's room view, once it has begun."""
    players: tuple[str, ...] = ()
    """The seats that phones can take."""
    pad: Pad | None = None
    replies: tuple[str, ...] = ()
    """Words that any joined phone may offer as buttons, such as "Yes" and "No"."""
    secretive: bool = False
    """Digits at the keyboard may be a secret choice, so must not be shown."""


@dataclass(frozen=True)
class Invitation:
    """How to reach the companion pages."""

    address: str
    """Short enough to say: "192.168.1.20:8123"."""
    code: str
    """The room code, in digits."""
    url: str
    """Both together, for a QR code."""

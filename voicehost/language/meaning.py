"""The input and the results of `understand`."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Utterance:
    text: str
    """Typed text, or recognised words with "[unk]" for speech that fitted none. Empty for mere noise."""
    typed: bool = False


@dataclass(frozen=True)
class Picked:
    option: int
    hedged: bool = field(default=False, compare=False, repr=False)
    """Only floated, as in "it could be Rome": the player may still be thinking."""


@dataclass(frozen=True)
class Answered:
    """A free answer and its verdict."""

    words: str
    """What the host took it to be, fit to say back."""
    correct: bool
    hedged: bool = field(default=False, compare=False, repr=False)


@dataclass(frozen=True)
class Named:
    names: tuple[str, ...]


@dataclass(frozen=True)
class Counted:
    number: int


@dataclass(frozen=True)
class Said:
    """An expected intent, with its name or number slot, if any."""

    intent: str
    name: str | None = None
    number: int | None = None


@dataclass(frozen=True)
class Probably:
    """An option to confirm. Never used for a free answer, where asking would give it away."""

    option: int
    hedged: bool = field(default=False, compare=False, repr=False)


@dataclass(frozen=True)
class Torn:
    """Several options were named and none preferred."""

    options: tuple[int, ...]


@dataclass(frozen=True)
class Pending:
    """An answer is on its way: a lock-in with nothing after it yet, or "no, wait"."""

    locking_in: bool = False


@dataclass(frozen=True)
class Unclear:
    """Meant for the host, but not understood."""


@dataclass(frozen=True)
class Chatter:
    """Noise, thinking aloud or talk among the players: the host stays silent."""

    leaning: "Picked | Answered | None" = None
    """The answer that a conferring team mentioned, in case a bare lock-in follows."""


Meaning = Picked | Answered | Named | Counted | Said | Probably | Torn | Pending | Unclear | Chatter


@dataclass(frozen=True)
class Interpretation:
    """One thing that an utterance may mean. An utterance's probabilities add up to 1."""

    text: str
    """The words, in lower case as they are spoken. Empty for mere noise."""
    meaning: Meaning
    probability: float


def is_right(meaning: Meaning) -> bool:
    return isinstance(meaning, Answered) and meaning.correct

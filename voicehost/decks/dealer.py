"""Chooses the next card: the one in its section that has waited longest, over all evenings."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Generic, Protocol

from voicehost.decks.cards import AnyCard


class Shortage(StrEnum):
    """How the dealer made do, when the proper section had nothing new for this game."""

    BORROWED = auto()
    NO_OPTIONS = auto()
    OPTIONS_HIDDEN = auto()
    RECYCLED = auto()


class Usage(Protocol):
    """What the household remembers of its cards, by their keys."""

    last_dealt: dict[str, int]
    retired: set[str]


@dataclass(frozen=True)
class Draw(Generic[AnyCard]):
    card: AnyCard
    shortage: Shortage | None = None


Section = tuple[Shortage | None, Callable[[AnyCard], object]]
"""What drawing from some cards would mean, and a test for those cards."""


class Pack(Generic[AnyCard]):
    """One game's shuffled cards. Drawing changes nothing: a card is used up only when `usage` says so."""

    def __init__(self, cards: Sequence[AnyCard], usage: Usage, seed: int) -> None:
        self._usage = usage
        self._cards = {card.key: card for card in random.Random(seed).sample(cards, len(cards))}

    def draw_from(self, sections: Iterable[Section[AnyCard]], played: set[str]) -> Draw[AnyCard]:
        """Draws from the first section with a card that this game has not seen, or else the stalest card."""
        usable = [key for key in self._cards if key not in self._usage.retired] or list(self._cards)
        stalest = None
        for shortage, belongs in sections:
            keys = [key for key in usable if belongs(self._cards[key])]
            if fresh := [key for key in keys if key not in played]:
                return Draw(self._waited_longest(fresh), shortage)
            # A section of one would give the same card for ever.
            stalest = stalest or (keys if len(keys) > 1 else None)
        return Draw(self._waited_longest(stalest or usable), Shortage.RECYCLED)

    def _waited_longest(self, keys: list[str]) -> AnyCard:
        return self._cards[min(keys, key=lambda key: self._usage.last_dealt.get(key, 0))]

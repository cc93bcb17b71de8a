"""Deals the least recently used card of a section, counting over all evenings."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Generic, Protocol

from voicehost.decks.cards import AnyCard


class Shortage(StrEnum):
    """The fallback used when the proper section had no unplayed card."""

    BORROWED = auto()
    NO_OPTIONS = auto()
    OPTIONS_HIDDEN = auto()
    RECYCLED = auto()


class Usage(Protocol):
    """The household's record of dealt and retired cards, by key."""

    last_dealt: dict[str, int]
    retired: set[str]


@dataclass(frozen=True)
class Draw(Generic[AnyCard]):
    card: AnyCard
    shortage: Shortage | None = None


Section = tuple[Shortage | None, Callable[[AnyCard], object]]
"""The shortage that drawing from some cards implies, and a test for those cards."""


class Pack(Generic[AnyCard]):
    """One game's shuffled cards. Drawing changes nothing: only `usage` marks a card used."""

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
                return Draw(self._least_recent(fresh), shortage)
            # A section of one would give the same card for ever.
            stalest = stalest or (keys if len(keys) > 1 else None)
        return Draw(self._least_recent(stalest or usable), Shortage.RECYCLED)

    def _least_recent(self, keys: list[str]) -> AnyCard:
        return self._cards[min(keys, key=lambda key: self._usage.last_dealt.get(key, 0))]

"""The interface by which a game imports rows that have no right answer."""

from abc import ABC, abstractmethod
from typing import ClassVar, Self

from voicehost.decks.cards import Card, CardKinds
from voicehost.decks.import_result import Unusable


class UnkeyedCard(Card, ABC):
    """A kind of card with no right answer, which households can import."""

    __slots__ = ()
    label: ClassVar[str]
    """What messages call such questions."""

    @staticmethod
    @abstractmethod
    def is_complete(question: str) -> bool:
        """True if the question makes a card of this kind with no options at all."""

    @staticmethod
    @abstractmethod
    def is_likely(question: str) -> bool:
        """True if the question reads like this kind, and not like a quiz that has lost its answers."""

    @classmethod
    @abstractmethod
    def from_question(cls, question: str, options: list[str], fixes: list[str]) -> Self:
        """Makes a card, adding any corrections to `fixes`. Raises `Unusable` with the reason if it can't."""


class UnkeyedKinds:
    """Treats all the unkeyed kinds as one. A row goes to the first kind that fits it best."""

    def __init__(self, kinds: CardKinds) -> None:
        self.kinds = tuple(kind for kind in kinds if issubclass(kind, UnkeyedCard))
        self.label = " or ".join(kind.label for kind in self.kinds)

    def is_complete(self, question: str) -> bool:
        return any(kind.is_complete(question) for kind in self.kinds)

    def is_likely(self, question: str) -> bool:
        return any(kind.is_likely(question) for kind in self.kinds)

    def card(self, question: str, options: list[str], fixes: list[str]) -> Card:
        if not self.kinds:
            raise Unusable("it has no right answer")
        best = max(self.kinds, key=lambda kind: (kind.is_complete(question), kind.is_likely(question)))
        return best.from_question(question, options, fixes)

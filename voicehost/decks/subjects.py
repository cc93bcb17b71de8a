"""Gives each subject one spelling, so that "food and drink" joins "Food & Drink"."""

import re
from collections.abc import Iterable
from dataclasses import replace
from string import capwords

from voicehost.decks.cards import GENERAL_KNOWLEDGE, Card, QuizCard
from voicehost.decks.text import printable


class Subjects:
    """The first spelling met is the one that stays."""

    def __init__(self, known: Iterable[str]) -> None:
        self._by_words: dict[str, str] = {}
        self._by_spelling: dict[str, str] = {}
        for name in known:
            self.spelling(name)

    def spelling(self, name: str) -> str:
        if name not in self._by_spelling:
            words = " ".join(re.sub("[-_]", " ", name.casefold().replace("&", " and ")).split())
            self._by_spelling[name] = self._by_words.setdefault(words, name)
        return self._by_spelling[name]

    def respelt(self, card: Card) -> Card:
        """Returns the card with its subject, if it has one, in the spelling that stays."""
        if isinstance(card, QuizCard) and (subject := self.spelling(card.category)) != card.category:
            return replace(card, category=subject)
        return card


def subject_from_name(name: str) -> str:
    """A file's or a sheet's name as a subject: `for-kids (2)` is "For Kids"."""
    words = re.sub(r"\(\d+\)$| - Sheet\d+$|[-_.]|(?<=[a-z]{2})(?=[A-Z][a-z])", " ", printable(name)).strip()
    return (capwords(words) if words.islower() else " ".join(words.split())) or GENERAL_KNOWLEDGE

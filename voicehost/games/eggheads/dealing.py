"""Chooses Eggheads' subjects, and the section of the deck that each question comes from."""

import re
from collections import Counter
from collections.abc import Sequence

from voicehost.decks.cards import GENERAL_KNOWLEDGE, Level, QuizCard
from voicehost.decks.dealer import Draw, Pack, Section, Shortage, Usage

_CARDS_IN_A_ROUND = 6
_TIE_BREAK = re.compile(r"sudden.?death|tie.?break", re.IGNORECASE)
_NEEDS_ITS_OPTIONS = re.compile(r"\b(of these|following|not|odd one|which one)\b", re.IGNORECASE)


class QuizPack(Pack[QuizCard]):
    def __init__(self, cards: Sequence[QuizCard], usage: Usage, seed: int) -> None:
        super().__init__(cards, usage, seed)
        self._subjects = {*subjects_of(cards), GENERAL_KNOWLEDGE}
        self._with_options = {card.category for card in cards if card.wrong}

    def draw(self, subject: str, sudden_death: bool, level: Level | None, played: set[str]) -> Draw[QuizCard]:
        def proper(card: QuizCard) -> bool:
            if sudden_death:
                return not card.wrong and (card.category == subject or card.category not in self._subjects)
            return card.category == subject and bool(card.wrong)

        sections: list[Section[QuizCard]] = [
            (None, lambda card: proper(card) and level in (None, card.level)),
            (None, proper),
        ]
        if sudden_death:
            sections += [
                (Shortage.BORROWED, lambda card: not card.wrong),
                (Shortage.OPTIONS_HIDDEN, lambda card: card.category == subject and _needs_no_options(card)),
                (Shortage.OPTIONS_HIDDEN, _needs_no_options),
            ]
            return self.draw_from(sections, played)
        if subject not in self._with_options and (subject != GENERAL_KNOWLEDGE or not self._with_options):
            sections.append((Shortage.NO_OPTIONS, lambda card: card.category == subject))
        sections.append((Shortage.BORROWED, lambda card: card.wrong or not self._with_options))
        return self.draw_from(sections, played)


def subjects_of(cards: Sequence[QuizCard]) -> tuple[str, ...]:
    """Returns the categories that can have a round. One with no options needs a round's worth of cards."""
    sizes = Counter(card.category for card in cards)
    subjects = {card.category for card in cards if card.wrong} | {
        name for name, size in sizes.items() if size >= _CARDS_IN_A_ROUND and not _TIE_BREAK.search(name)
    }
    return tuple(sorted(subjects - {GENERAL_KNOWLEDGE} or subjects or sizes))


def _needs_no_options(card: QuizCard) -> bool:
    return not _NEEDS_ITS_OPTIONS.search(card.question)

"""Where the rest of the host gets its cards."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from voicehost.decks.builtin import builtin_deck
from voicehost.decks.cards import Deck, EgoCard, QuizCard
from voicehost.decks.import_result import DeckError, ImportResult, Problem, Progress
from voicehost.decks.sameness import Identity, identity
from voicehost.decks.shelf import Shelf
from voicehost.decks.subjects import Subjects

__all__ = ["DeckError", "ImportResult", "Problem", "builtin_deck", "household_deck", "read_deck"]

_Card = TypeVar("_Card", QuizCard, EgoCard)


def read_deck(path: Path, progress: Progress = lambda _stage, _done: None) -> ImportResult:
    """Reads a file of questions in any format. Raises `DeckError` unless some card in it is usable."""
    # Most evenings start without reading a file, so they are spared loading the readers.
    from voicehost.decks.importer import read_file

    return read_file(path, progress)


def household_deck(home: Path, notice: Callable[[str], None]) -> Deck:
    """The built-in cards and the household's own, with no card twice and one spelling of each subject."""
    added = list(_added_decks(Shelf(home), notice))
    if not added:
        return builtin_deck()
    everything = sum(added, builtin_deck())
    subjects = Subjects(())
    quiz = (
        card
        if (subject := subjects.spelling(card.category)) == card.category
        else replace(card, category=subject)
        for card in _once_each(everything.quiz)
    )
    return Deck(tuple(quiz), _once_each(everything.ego))


def _added_decks(shelf: Shelf, notice: Callable[[str], None]) -> Iterator[Deck]:
    try:
        names = shelf.names()
    except DeckError as error:
        notice(str(error))
        return
    for name in names:
        try:
            yield shelf.load(name).deck
        except DeckError as error:
            notice(str(error))


def _once_each(cards: Iterable[_Card]) -> tuple[_Card, ...]:
    first: dict[Identity, _Card] = {}
    for card in cards:
        first.setdefault(identity(card), card)
    return tuple(first.values())

"""Gathers the household's deck from the built-in cards and the added ones."""

from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path

from voicehost.decks.builtin import builtin_deck
from voicehost.decks.cards import Card, CardKinds, Deck
from voicehost.decks.import_result import DeckError
from voicehost.decks.shelf import Shelf
from voicehost.decks.subjects import unify_subjects


def household_deck(home: Path, kinds: CardKinds, notice: Callable[[str], None]) -> Deck:
    """Returns the built-in and added cards, with no card twice and each subject spelt one way."""
    added = list(_added_decks(Shelf(home, kinds), notice))
    if not added:
        return builtin_deck(kinds)
    distinct: dict[tuple[str, ...], Card] = {}
    for card in chain(builtin_deck(kinds), *added):
        distinct.setdefault(card.identity, card)
    return Deck(unify_subjects(distinct.values()))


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

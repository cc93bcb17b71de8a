"""Describes decks and cards for the `deck` commands."""

import json
from collections.abc import Iterator

from voicehost.decks.cards import Deck
from voicehost.decks.import_result import ImportResult, Outcome
from voicehost.games.catalogue import GAMES_BY_CARD


def json_lines(deck: Deck) -> Iterator[str]:
    for kind, game in GAMES_BY_CARD.items():
        yield from (json.dumps({"game": game.name} | card.as_json()) for card in deck.of(kind))


def cards(count: int, kind: str = "") -> str:
    return " ".join(filter(None, (f"{count:,}", kind, "card" if count == 1 else "cards")))


def totals(result: ImportResult) -> str:
    counts = {outcome.value: result.count(outcome) for outcome in (Outcome.SKIPPED, Outcome.MENDED)}
    counts["cut to three options"] = len(result.trimmed)
    usable = cards(len(result.deck), "usable")
    return ", ".join([usable, *(f"{count:,} {what}" for what, count in counts.items() if count)])


def contents(deck: Deck) -> Iterator[str]:
    """Yields indented lines that count each game's cards."""
    for kind, game in GAMES_BY_CARD.items():
        if pile := deck.of(kind):
            headline, *details = kind.summarise(pile)
            yield f"  {game.title}: {headline}"
            yield from (f"    {line}" for line in details)

"""Describes decks and cards for the `deck` commands."""

import json
from collections import Counter
from collections.abc import Iterator

from voicehost.decks.cards import Deck
from voicehost.decks.import_result import ImportResult
from voicehost.decks.text import printable

_EGO_KINDS = {"who": "who among us", "how_many": "how many of us", "self": "about you"}


def json_lines(deck: Deck) -> Iterator[str]:
    for card in deck.quiz:
        names = ("category", "question", "answer", "wrong", "accept", "level")
        fields = {"game": "eggheads"} | {name: getattr(card, name) for name in names}
        yield json.dumps(fields | ({"say": "|".join(map("=".join, card.say))} if card.say else {}))
    for ego in deck.ego:
        yield json.dumps({"game": "ego", "kind": ego.kind, "question": ego.question, "options": ego.options})


def cards(count: int, kind: str = "") -> str:
    return " ".join(filter(None, (f"{count:,}", kind, "card" if count == 1 else "cards")))


def verdict(reading: ImportResult) -> str:
    counts = {
        "skipped": reading.count("skipped"),
        "mended": reading.count("mended"),
        "cut to three options": len(reading.trimmed),
    }
    usable = cards(len(reading.deck.quiz) + len(reading.deck.ego), "usable")
    return ", ".join([usable, *(f"{count:,} {what}" for what, count in counts.items() if count)])


def contents(deck: Deck) -> Iterator[str]:
    """Indented lines that count the cards of each game and subject."""
    if deck.quiz:
        free = Counter(card.category for card in deck.quiz if not card.wrong)
        junior = sum(card.level == "junior" for card in deck.quiz)
        yield f"  Eggheads: {_split(len(deck.quiz), free.total())}" + f" ({junior:,} junior)" * bool(junior)
        for subject, count in sorted(Counter(card.category for card in deck.quiz).items()):
            yield f"    {printable(subject)}: {_split(count, free[subject])}"
    if deck.ego:
        kinds = Counter(_EGO_KINDS[card.kind] for card in deck.ego)
        yield "  EGO: " + ", ".join(f'{count:,} "{kind}"' for kind, count in kinds.items())


def _split(count: int, free: int) -> str:
    parts = {"with options": count - free, "Sudden Death": free}
    return ", ".join(f"{number:,} {what}" for what, number in parts.items() if number)

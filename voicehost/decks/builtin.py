"""Loads the cards that ship with the host. The tests check them, so that starting need not."""

from functools import cache
from pathlib import Path

from voicehost.decks.cards import Card, CardKinds, Deck
from voicehost.paths import PROMPTS


def builtin_files(kinds: CardKinds) -> dict[Path, type[Card]]:
    """Returns the TSV files in prompts/ that have one of these kinds' headers, each with its kind."""
    by_header = {kind.columns: kind for kind in kinds}
    headers = {path: _rows(path)[0] for path in sorted(PROMPTS.rglob("*.tsv"))}
    return {path: by_header[header] for path, header in headers.items() if header in by_header}


def builtin_deck(kinds: CardKinds) -> Deck:
    return Deck(kind.from_row(*row) for path, kind in builtin_files(kinds).items() for row in _rows(path)[1:])


@cache
def _rows(path: Path) -> list[tuple[str, ...]]:
    return [tuple(line.split("\t")) for line in path.read_text("utf-8").splitlines()]

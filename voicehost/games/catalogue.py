"""The games that the host knows, and what the rest of the host needs from them all."""

from importlib import import_module

from voicehost.decks.cards import Card, Deck
from voicehost.dialogue.game import AnyGame
from voicehost.protocol.scene import Display
from voicehost.store.memory import Memory

NAMES = ("eggheads", "ego")
"""Each is a folder here, whose game.py has its descriptor, and a folder in prompts/."""

GAMES: dict[str, AnyGame] = {name: import_module(f"{__package__}.{name}.game").GAME for name in NAMES}
DISPLAYS = {name: Display(game.title, game.terminal, game.pages) for name, game in GAMES.items()}
GAMES_BY_CARD: dict[type[Card], AnyGame] = {
    game.card: next(first for first in GAMES.values() if first.card is game.card) for game in GAMES.values()
}
"""Each kind of card, with the first game that uses it."""
CARD_KINDS = tuple(GAMES_BY_CARD)


def replay_unfinished(memory: Memory) -> None:
    """Checks that the unfinished game, if any, can be resumed. Raises ValueError if not."""
    if journal := memory.unfinished:
        if journal.begun.game not in GAMES:
            raise ValueError(f"there is no game called {journal.begun.game!r}")
        Deck.decode(journal.begun.deck or {}, CARD_KINDS)
        GAMES[journal.begun.game].replay(journal)

"""`voicehost`, `voicehost play` and `voicehost resume`."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NoReturn

import typer

from voicehost.app.settings import Settings
from voicehost.commands.options import with_options
from voicehost.decks.cards import Deck
from voicehost.decks.import_result import DeckError
from voicehost.dialogue.game import Lineup
from voicehost.games.catalogue import CARD_KINDS, GAMES
from voicehost.language.meaning import Said
from voicehost.language.text.phrases import START
from voicehost.store.store import StoreRefused

_PROBLEMS_SHOWN = 5


@with_options
def listen(context: typer.Context, settings: Settings) -> None:
    """Hosts Eggheads and EGO Family. With no command, it listens for "start Eggheads" or "start EGO"."""
    if context.invoked_subcommand is None:
        _run_host(settings)
    elif early := [name for name in context.params if _was_given(context, name)]:
        context.fail(f"Give --{early[0].replace('_', '-')} after the command, not before it.")


@with_options
def resume(settings: Settings) -> None:
    """Carry on the unfinished game where it stopped."""
    _run_host(settings, "resume")


def quick_starts() -> typer.Typer:
    """Returns `voicehost play`, with a command for each game that has a `quick_start`."""
    app = typer.Typer(help="Start a game at once, with no spoken set-up.", no_args_is_help=True)
    for name, game in GAMES.items():
        if game.quick_start:
            app.command(name)(with_options(_quick_start(name, game.quick_start)))
    return app


def _quick_start(game: str, read_lineup: Callable[..., Lineup]) -> Callable[..., None]:
    @wraps(read_lineup)
    def play(settings: Settings, **arguments: Any) -> None:
        lineup = read_lineup(**arguments)
        names = [name for group in lineup.groups for name in group]
        folded = [name.casefold() for name in names]
        if twice := next((name for name in names if folded.count(name.casefold()) > 1), None):
            _fail(f"Two players are called {twice}. Give one of them a nickname.", status=2)
        _run_host(settings, START + game, lineup)

    return play


def _was_given(context: typer.Context, name: str) -> bool:
    source = context.get_parameter_source(name)
    return source is not None and source.name == "COMMANDLINE"


def _run_host(settings: Settings, intent: str | None = None, lineup: Lineup | None = None) -> None:
    from voicehost.app.host import App, CannotStart
    from voicehost.companion.address import CompanionError

    try:
        App(settings, _own_deck(settings, intent)).run(Said(intent) if intent else None, lineup)
    except (CannotStart, CompanionError, DeckError, StoreRefused) as refusal:
        _fail(str(refusal))


def _own_deck(settings: Settings, intent: str | None) -> Deck | None:
    if settings.deck is None:
        return None
    from voicehost.decks.importer import read_deck

    result = read_deck(settings.deck, CARD_KINDS)
    for problem in result.problems[:_PROBLEMS_SHOWN]:
        typer.echo(problem, err=True)
    if (more := len(result.problems) - _PROBLEMS_SHOWN) > 0:
        typer.echo(f"…and {more} more: `voicehost deck check` lists them all.", err=True)
    game = GAMES.get((intent or "").removeprefix(START))
    if game and not result.deck.of(game.card):
        _fail(f"{settings.deck} has no cards for {game.name}; they are all for another game.")
    return result.deck


def _fail(message: str, status: int = 1) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(status)

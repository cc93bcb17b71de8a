"""`voicehost`, `voicehost play` and `voicehost resume`."""

import unicodedata
from typing import Annotated, NoReturn

import typer

from voicehost.commands.options import Options, with_options
from voicehost.decks.cards import Deck

LONGEST_NAME = 40
LONGEST_BOARD = 1000
_PROBLEMS_SHOWN = 5

app = typer.Typer(help="Start a game at once, with no spoken set-up.", no_args_is_help=True)


@with_options
def listen(context: typer.Context, options: Options) -> None:
    """Hosts Eggheads and EGO Family. With no command, it listens for "start Eggheads" or "start EGO"."""
    if context.invoked_subcommand is None:
        _host(options)
    elif early := [name for name in context.params if _was_given(context, name)]:
        context.fail(f"Give --{early[0].replace('_', '-')} after the command, not before it.")


@with_options
def resume(options: Options) -> None:
    """Carry on the unfinished game where it stopped."""
    _host(options, "resume")


@app.command()
@with_options
def eggheads(
    options: Options,
    eggheads: Annotated[str, typer.Option(metavar="A,B", help="The Eggheads, clockwise.")],
    challengers: Annotated[str, typer.Option(metavar="C,D", help="The Challengers, clockwise.")],
    spaces: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=LONGEST_BOARD, help="The board's length; 19 if not given."),
    ] = None,
) -> None:
    """The team quiz."""
    teams = (_names(eggheads, "--eggheads"), _names(challengers, "--challengers"))
    _refuse_twins(teams[0] + teams[1])
    _host(options, "start_eggheads", teams, spaces)


@app.command()
@with_options
def ego(
    options: Options,
    players: Annotated[str, typer.Option(metavar="A,B,C", help="Clockwise, youngest first.")],
) -> None:
    """Guess one another's secret answers."""
    names = _names(players, "--players")
    if len(names) < 2:
        raise typer.BadParameter("EGO needs at least two players.", param_hint="--players")
    _refuse_twins(names)
    _host(options, "start_ego", tuple((name,) for name in names))


def _was_given(context: typer.Context, name: str) -> bool:
    source = context.get_parameter_source(name)
    return source is not None and source.name == "COMMANDLINE"


def _names(given: str, option: str) -> tuple[str, ...]:
    printable = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in given)
    names = tuple(name for part in printable.split(",") if (name := " ".join(part.split())))
    if not names:
        raise typer.BadParameter("Give at least one name, with commas between names.", param_hint=option)
    if max(map(len, names)) > LONGEST_NAME:
        raise typer.BadParameter(f"A name can have {LONGEST_NAME} characters at most.", param_hint=option)
    return names


def _refuse_twins(names: tuple[str, ...]) -> None:
    folded = [name.casefold() for name in names]
    if twice := next((name for name in names if folded.count(name.casefold()) > 1), None):
        _fail(f"Two players are called {twice}. Give one of them a nickname.", status=2)


def _host(
    options: Options,
    wish: str | None = None,
    groups: tuple[tuple[str, ...], ...] = (),
    spaces: int | None = None,
) -> None:
    from voicehost.app.host import App, CannotStart
    from voicehost.decks.library import DeckError
    from voicehost.dialogue.hosting import Lineup
    from voicehost.language.meaning import Said
    from voicehost.store.store import StoreRefused

    try:
        host = App(options, _own_deck(options, wish))
        host.run(Said(wish) if wish else None, Lineup(groups, spaces) if groups else None)
    except (CannotStart, DeckError, StoreRefused) as refusal:
        _fail(str(refusal))


def _own_deck(options: Options, wish: str | None) -> Deck | None:
    from voicehost.decks.library import read_deck
    from voicehost.games.catalogue import GAMES
    from voicehost.language.text.phrases import START

    if options.deck is None:
        return None
    reading = read_deck(options.deck)
    for problem in reading.problems[:_PROBLEMS_SHOWN]:
        typer.echo(problem, err=True)
    if (more := len(reading.problems) - _PROBLEMS_SHOWN) > 0:
        typer.echo(f"…and {more} more: `voicehost deck check` lists them all.", err=True)
    game = GAMES.get((wish or "").removeprefix(START))
    if game and not game.can_play(reading.deck):
        _fail(f"{options.deck} has no cards for {game.name}; they are all for another game.")
    return reading.deck


def _fail(message: str, status: int = 1) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(status)

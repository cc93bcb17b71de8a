"""The descriptor of EGO Family."""

from pathlib import Path
from typing import Annotated

import typer

from voicehost.dialogue.game import Game, Lineup
from voicehost.games.command_line import names_in
from voicehost.games.ego import commentary, rules, script, setup, terminal, views
from voicehost.games.ego.cards import EgoCard
from voicehost.games.ego.rules import FEWEST_SEATS, Move, Phase, Setup, State
from voicehost.store.memory import Standing


def quick_start(
    players: Annotated[str, typer.Option(metavar="A,B,C", help="Clockwise, youngest first.")],
) -> Lineup:
    """Guess one another's secret answers."""
    names = names_in(players, "--players")
    if len(names) < FEWEST_SEATS:
        raise typer.BadParameter("EGO needs at least two players.", param_hint="--players")
    return Lineup(tuple((name,) for name in names))


def standing(state: State) -> Standing:
    people = tuple(name for seat in state.seats for name in seat.people)
    winners = next((seat.people for seat in state.seats if seat.name == state.winner), ())
    return Standing(people, state.phase == Phase.OVER, winners)


def rematch(last: Setup, state: State) -> Setup:
    return Setup(state.seats, last.first_reader if last.first_reader in state.players else state.players[0])


GAME = Game[Setup, State, Move](
    name="ego",
    card=EgoCard,
    setup=Setup,
    moves=Move,
    start=rules.start,
    apply=rules.apply,
    standing=standing,
    room_view=views.room_view,
    result=lambda state: commentary.final_tokens(state.tokens),
    rematch=rematch,
    set_up=setup.set_up,
    script=script.EgoScript,
    secretive=True,
    quick_start=quick_start,
    terminal=terminal,
    pages=Path(__file__).with_name("pages"),
)

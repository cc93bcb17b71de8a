"""The descriptor of Eggheads."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from voicehost.decks.cards import QuizCard
from voicehost.dialogue.game import Game, Lineup
from voicehost.dialogue.lines import words
from voicehost.games.command_line import names_in
from voicehost.games.eggheads import rules, script, setup, terminal, views
from voicehost.games.eggheads.rules import Move, Phase, Setup, State
from voicehost.protocol.effects import Say
from voicehost.store.memory import Standing

LONGEST_BOARD = 1000


def quick_start(
    eggheads: Annotated[str, typer.Option(metavar="A,B", help="The Eggheads, clockwise.")],
    challengers: Annotated[str, typer.Option(metavar="C,D", help="The Challengers, clockwise.")],
    spaces: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=LONGEST_BOARD, help="The board's length; 19 if not given."),
    ] = None,
) -> Lineup:
    """The team quiz."""
    return Lineup((names_in(eggheads, "--eggheads"), names_in(challengers, "--challengers")), spaces)


def standing(state: State) -> Standing:
    winners = state.side(state.winner).players if state.winner else ()
    return Standing(state.players, state.phase == Phase.OVER, winners)


def rematch(last: Setup, state: State) -> Setup:
    return replace(last, eggheads=state.eggheads.players, challengers=state.challengers.players)


GAME = Game[Setup, State, Move](
    name="eggheads",
    card=QuizCard,
    setup=Setup,
    moves=Move,
    start=rules.start,
    apply=rules.apply,
    standing=standing,
    room_view=views.room_view,
    result=lambda state: Say(words("eggheads.final_score", **views.room_view(state).positions)),
    rematch=rematch,
    set_up=setup.set_up,
    script=script.EggheadsScript,
    quick_start=quick_start,
    terminal=terminal,
    pages=Path(__file__).with_name("pages"),
)

"""The rules of Eggheads: `start`, then `apply` one move at a time.

Journals store `Setup` and the moves by class and field name, so those are part of the save format.
"""

import random
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Literal

from voicehost.decks.cards import GENERAL_KNOWLEDGE, QuizCard
from voicehost.games.errors import IllegalMove, require

Team = Literal["eggheads", "challengers"]

TEAMS: tuple[Team, Team] = ("eggheads", "challengers")
SPACES = {"quick": 10, "standard": 19, "long": 30}
QUESTIONS_EACH = 3
ROUNDS_IN_CYCLE = 5
CATEGORY_PRIZE = 3
GENERAL_PRIZE = 7


class Phase(StrEnum):
    STARTERS = auto()
    ORDER = auto()
    DEAL = auto()
    ANSWER = auto()
    ROUND_OVER = auto()
    OVER = auto()


@dataclass(frozen=True)
class Setup:
    eggheads: tuple[str, ...]
    challengers: tuple[str, ...]
    subjects: tuple[str, ...]
    spaces: int = SPACES["standard"]


@dataclass(frozen=True)
class PickStarter:
    player: str


@dataclass(frozen=True)
class ChooseOrder:
    challengers_first: bool


@dataclass(frozen=True)
class Deal:
    """Opens a question, replacing any open one."""

    card: QuizCard
    options: tuple[str, ...]


@dataclass(frozen=True)
class Answer:
    given: str | None
    """None is a pass."""
    correct: bool


@dataclass(frozen=True)
class NextRound:
    pass


@dataclass(frozen=True)
class Overrule:
    """Reverses the last ruling."""


@dataclass(frozen=True)
class Undo:
    """Takes back the last ruling or choice. A question that has been heard does not come back."""


@dataclass(frozen=True)
class Join:
    player: str
    team: Team


@dataclass(frozen=True)
class Leave:
    player: str


@dataclass(frozen=True)
class Finish:
    """Ends the game early; the leader wins."""


@dataclass(frozen=True)
class SkipPlayer:
    """Gives the team's next question to the next player clockwise."""

    team: Team


@dataclass(frozen=True)
class LastRound:
    """Makes this round the last; the leader then wins."""


Move = (
    PickStarter
    | ChooseOrder
    | Deal
    | Answer
    | NextRound
    | Overrule
    | Undo
    | Join
    | Leave
    | Finish
    | SkipPlayer
    | LastRound
)


@dataclass(frozen=True)
class Side:
    players: tuple[str, ...]
    """Clockwise."""
    up: str | None
    """Who takes the team's next question; None until the Challengers have picked."""
    position: int = 0
    marks: tuple[bool, ...] = ()

    def rotated(self) -> "Side":
        if self.up is None:
            return self
        return replace(self, up=self.players[(self.players.index(self.up) + 1) % len(self.players)])

    def with_players(self, players: tuple[str, ...]) -> "Side":
        """Returns the side with these players. A leaver's turn passes clockwise."""
        if self.up is None:
            return replace(self, players=players, up=players[0] if len(players) == 1 else None)
        seat = self.players.index(self.up)
        clockwise = self.players[seat:] + self.players[:seat] + players
        return replace(self, players=players, up=next(name for name in clockwise if name in players))


@dataclass(frozen=True)
class Ruling:
    team: Team
    player: str | None
    dealt: Deal
    given: str | None
    correct: bool


@dataclass(frozen=True)
class State:
    setup: Setup
    subjects: tuple[str, ...]
    """In the order of play."""
    eggheads: Side
    challengers: Side
    round: int = 0
    first: Team | None = None
    dealt: Deal | None = None
    ruling: Ruling | None = None
    """Set while the last thing that can be taken back is a ruling."""
    finished_early: bool = False
    last_round: int | None = None
    before: "State | None" = field(default=None, repr=False, compare=False)
    """The state that an undo restores."""

    def side(self, team: Team) -> Side:
        return self.eggheads if team == "eggheads" else self.challengers

    @property
    def players(self) -> tuple[str, ...]:
        return self.eggheads.players + self.challengers.players

    @property
    def phase(self) -> Phase:
        if self._is_over:
            return Phase.OVER
        if self.needs_starter:
            return Phase.STARTERS
        if self.first is None:
            return Phase.ORDER
        if self.round_winner:
            return Phase.ROUND_OVER
        return Phase.ANSWER if self.dealt else Phase.DEAL

    @property
    def needs_starter(self) -> Team | None:
        return next((team for team in TEAMS if self.side(team).up is None), None)

    @property
    def general(self) -> bool:
        return self.round % ROUNDS_IN_CYCLE == ROUNDS_IN_CYCLE - 1

    @property
    def subject(self) -> str:
        if self.general:
            return GENERAL_KNOWLEDGE
        return self.subjects[(self.round - self.round // ROUNDS_IN_CYCLE) % len(self.subjects)]

    @property
    def prize(self) -> int:
        return GENERAL_PRIZE if self.general else CATEGORY_PRIZE

    @property
    def sudden_death(self) -> bool:
        asked = [len(self.side(team).marks) for team in TEAMS]
        return min(asked) >= QUESTIONS_EACH and (max(asked) > QUESTIONS_EACH or not self.round_winner)

    @property
    def round_winner(self) -> Team | None:
        """The team that cannot be caught. Each Sudden Death pair adds one question each to the round."""
        each = max(QUESTIONS_EACH, len(self.eggheads.marks), len(self.challengers.marks))
        for team in TEAMS:
            rival = self.side(other(team)).marks
            if sum(self.side(team).marks) > sum(rival) + each - len(rival):
                return team
        return None

    @property
    def team(self) -> Team | None:
        """Whose question it is."""
        if self.first is None or self.phase not in (Phase.DEAL, Phase.ANSWER):
            return None
        level = len(self.eggheads.marks) == len(self.challengers.marks)
        return self.first if level else other(self.first)

    @property
    def player(self) -> str | None:
        """Who answers; None when the whole team does."""
        return None if self.team is None or self.general else self.side(self.team).up

    @property
    def answering(self) -> tuple[str, ...]:
        return (self.player,) if self.player else self.side(self.team).players if self.team else ()

    @property
    def leader(self) -> Team | None:
        gap = self.eggheads.position - self.challengers.position
        return None if gap == 0 else "eggheads" if gap > 0 else "challengers"

    @property
    def winner(self) -> Team | None:
        return self.leader if self._is_over else None

    @property
    def _is_over(self) -> bool:
        at_finish = max(self.eggheads.position, self.challengers.position) >= self.setup.spaces
        return at_finish or self.finished_early or (self.round == self.last_round and bool(self.round_winner))


def other(team: Team) -> Team:
    return "challengers" if team == "eggheads" else "eggheads"


def first_team_is_older(first: list[int], second: list[int], chance: random.Random) -> bool:
    """True if the first team's ages add up to more. Equal totals toss a coin."""
    return chance.random() < 0.5 if sum(first) == sum(second) else sum(first) > sum(second)


def start(setup: Setup, seed: int) -> State:
    players = setup.eggheads + setup.challengers
    require(setup.eggheads and setup.challengers, "each team needs a player")
    require(len(set(players)) == len(players), "two players have the same name")
    require(setup.spaces > 0 and setup.subjects, "the board needs a space and the deck a subject")
    subjects = tuple(random.Random(seed).sample(setup.subjects, len(setup.subjects)))
    nobody = Side((), None)
    return State(setup, subjects, nobody.with_players(setup.eggheads), nobody.with_players(setup.challengers))


def apply(state: State, move: Move) -> State:
    require(state.phase != Phase.OVER or isinstance(move, Undo | Overrule), "the game is over")
    match move:
        case PickStarter(player):
            team = _team_of(state, player)
            require(team == state.needs_starter, "that team's first player is not being picked")
            return _undoable(state, _with_side(state, team, replace(state.side(team), up=player)))
        case ChooseOrder(challengers_first):
            require(state.phase == Phase.ORDER, "the order is not being chosen")
            return _undoable(state, replace(state, first="challengers" if challengers_first else "eggheads"))
        case Deal(card, options):
            require(state.team, "no question is due")
            require(not (options and state.sudden_death), "Sudden Death has no options")
            require(not options or card.answer in options, "the answer is not among the options")
            return replace(state, dealt=move)
        case Answer():
            return _answered(state, move)
        case NextRound():
            require(state.phase == Phase.ROUND_OVER, "the round is not over")
            for team in TEAMS:
                state = _with_side(state, team, replace(state.side(team), marks=()))
            return replace(state, round=state.round + 1, first=None)
        case Overrule():
            return _overruled(state)
        case Undo():
            if state.before is None:
                raise IllegalMove("there is nothing to undo")
            # Only after an early finish is the open question's answer still unheard.
            dealt = state.before.dealt if state.finished_early else None
            return _with_players_of(state, replace(state.before, dealt=dealt))
        case Join(player, team):
            require(player not in state.players, f"{player} is already playing")
            return _with_players(state, team, (*state.side(team).players, player))
        case Leave(player):
            team = _team_of(state, player)
            staying = tuple(name for name in state.side(team).players if name != player)
            require(staying, "a team cannot be left empty")
            return _with_players(state, team, staying)
        case SkipPlayer(team):
            return _with_side(state, team, state.side(team).rotated())
        case LastRound():
            return replace(state, last_round=state.round)
        case Finish():
            return _undoable(state, replace(state, finished_early=True, dealt=None))


def _answered(state: State, answer: Answer) -> State:
    team, dealt = state.team, state.dealt
    if team is None or dealt is None:
        raise IllegalMove("no question is open")
    require(answer.given is not None or not answer.correct, "a pass is a cross")
    side = replace(state.side(team), marks=(*state.side(team).marks, answer.correct))
    after = _with_side(state, team, side if state.general else side.rotated())
    if winner := after.round_winner:
        side = after.side(winner)
        after = _with_side(after, winner, replace(side, position=side.position + state.prize))
    ruling = Ruling(team, state.player, dealt, answer.given, answer.correct)
    return replace(after, dealt=None, ruling=ruling, before=state)


def _overruled(state: State) -> State:
    ruling = state.ruling
    if ruling is None or state.before is None:
        raise IllegalMove("there is no ruling to correct")
    opposite = Answer(None, False) if ruling.correct else Answer(ruling.dealt.card.answer, True)
    after = _with_players_of(state, _answered(state.before, opposite))
    # The question that followed still stands, unless the correction has ended the round.
    return replace(after, dealt=state.dealt) if after.phase == Phase.DEAL else after


def _undoable(before: State, after: State) -> State:
    return replace(after, ruling=None, before=before)


def _team_of(state: State, player: str) -> Team:
    require(player in state.players, f"{player} is not playing")
    return "eggheads" if player in state.eggheads.players else "challengers"


def _with_side(state: State, team: Team, side: Side) -> State:
    return replace(state, eggheads=side) if team == "eggheads" else replace(state, challengers=side)


def _with_players(state: State, team: Team, players: tuple[str, ...]) -> State:
    return _with_side(state, team, state.side(team).with_players(players))


def _with_players_of(present: State, past: State) -> State:
    """Returns `past` with the present players, so that an undo reverses no join, leave or last round."""
    for team in TEAMS:
        past = _with_players(past, team, present.side(team).players)
    return replace(past, last_round=present.last_round)

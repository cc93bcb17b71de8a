"""What hosting any game involves: its journal, its shared commands and the offer of another."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from types import UnionType
from typing import Any, ClassVar, Generic, TypeVar, get_args

import msgspec

from voicehost.decks.cards import Deck
from voicehost.decks.dealer import Card, Draw, Gap
from voicehost.dialogue.asking import ask, confirm, pick, yes_no
from voicehost.dialogue.lines import listed
from voicehost.dialogue.roll_call import one_name
from voicehost.dialogue.shared_commands import Stopped, leave_to_lobby
from voicehost.dialogue.stage import Commands, Stage
from voicehost.language.meaning import Said
from voicehost.protocol.effects import Say
from voicehost.protocol.scene import Mood
from voicehost.store.memory import Begun, CardUsed, Groups, Journal, Moved, Standing

Setup = TypeVar("Setup")
State = TypeVar("State")
Move = TypeVar("Move")

_OFFER_LAPSES = 45.0
_ONLY_IN_PLAY = frozenset(
    {"pause", "finish", "leave", "join", "whose_turn", "swap_question", "change_choice", "switch_keypad"}
)


class Changed(Exception):
    """A command has changed the game, so the prompt that it interrupted no longer applies."""


@dataclass(frozen=True)
class Lineup:
    """Players named on the command line, in place of a spoken set-up."""

    groups: Groups
    spaces: int | None = None


@dataclass(frozen=True)
class Rulebook(Generic[Setup, State, Move]):
    setup: type[Setup]
    moves: UnionType
    start: Callable[[Setup, int], State]
    apply: Callable[[State, Move], State]
    standing: Callable[[State], Standing]

    def read(self, journal: Journal) -> tuple[Setup, list[Move], State]:
        """Replays a journal. Raises ValueError if these rules could not have written it."""
        kinds = {kind.__name__: kind for kind in get_args(self.moves)}
        try:
            setup = msgspec.convert(journal.begun.setup, self.setup)
            moves = [msgspec.convert(fields, kinds[kind]) for kind, fields in journal.moves]
        except (KeyError, msgspec.ValidationError) as error:
            raise ValueError(f"unreadable journal: {error}") from error
        state = self.start(setup, journal.begun.seed)
        for move in moves:
            state = self.apply(state, move)
        return setup, moves, state


class GameHost(ABC, Generic[Setup, State, Move]):
    """Hosts one game. Its lines are in the table of `host.toml` that bears its `name`."""

    name: ClassVar[str]
    secretive: ClassVar[bool] = False
    """Whether digits typed during the game may be a secret."""
    rulebook: ClassVar[Rulebook[Setup, State, Move]]

    def __init__(self, stage: Stage, journal: Journal, deck: Deck) -> None:
        self.stage = stage
        self.setup, self.moves, self.state = self.rulebook.read(journal)
        self._gaps_explained: set[Gap] = set()

    @classmethod
    @abstractmethod
    def can_play(cls, deck: Deck) -> bool: ...

    @classmethod
    @abstractmethod
    async def set_up(cls, stage: Stage, deck: Deck, lineup: Lineup | None) -> Setup: ...

    @abstractmethod
    def rematch(self) -> Setup:
        """The same game again, for those who are still here."""

    @property
    @abstractmethod
    def players(self) -> tuple[str, ...]: ...

    @property
    @abstractmethod
    def board(self) -> object:
        """The room's view."""

    @abstractmethod
    def introduce(self) -> None: ...

    @abstractmethod
    async def play_on(self) -> None:
        """Makes or asks for the next move."""

    @abstractmethod
    def own_commands(self) -> Commands: ...

    @abstractmethod
    def tell_score(self) -> None: ...

    @abstractmethod
    def finish_early(self) -> None: ...

    @abstractmethod
    def can_spare(self, player: str) -> bool: ...

    @abstractmethod
    def see_off(self, player: str) -> None: ...

    @abstractmethod
    async def welcome(self, player: str) -> None:
        """Finds a newcomer a place, if the room agrees."""

    @classmethod
    def begin(cls, stage: Stage, setup: Setup, own_deck: Deck | None) -> Journal:
        seed = stage.chance.getrandbits(31)
        standing = cls.rulebook.standing(cls.rulebook.start(setup, seed))
        stage.save(Begun(cls.name, seed, _fields(setup), own_deck, standing))
        assert stage.memory.journal
        return stage.memory.journal

    def commands(self) -> Commands:
        shared = Commands(
            remarks={"score": self.tell_score, "rules": partial(self.stage.say, f"{self.name}.rules")},
            detours={"finish": self._finish, "leave": self._leave, "join": self._join},
        )
        return shared | self.own_commands()

    async def run(self, resumed: bool) -> None:
        """Returns when the players want another game, and raises `Stopped` when they do not."""
        stage = self.stage
        stage.commands |= self.commands()
        self.show(mood=Mood.PLAYING, game=self.name, secretive=self.secretive)
        if resumed:
            stage.say("game.resumed")
            self.tell_score()
        else:
            self._teach()
            self.introduce()
        while True:
            try:
                if self.rulebook.standing(self.state).over:
                    return await self._offer_another()
                await self.play_on()
            except Changed:
                self.show(mood=Mood.PLAYING, pad=None, replies=())

    def move(self, move: Move) -> None:
        self.state = self.rulebook.apply(self.state, move)
        self.moves.append(move)
        standing = self.rulebook.standing(self.state)
        ever = dict.fromkeys(self.stage.memory.standings[-1].players + standing.players)
        self.stage.save(Moved(type(move).__name__, _fields(move), replace(standing, players=tuple(ever))))

    def use(self, draw: Draw[Card]) -> Card:
        """Sends a card to the back of the deck, and owns up once if the deck has run short."""
        self.stage.save(CardUsed(draw.card.key))
        if draw.gap and draw.gap not in self._gaps_explained:
            self._gaps_explained.add(draw.gap)
            self.stage.say(f"gap.{draw.gap}")
        return draw.card

    def show(self, **changes: Any) -> None:
        self.stage.show(board=self.board, players=self.players, **changes)

    async def agreed(self, *lines: Say) -> bool:
        if await confirm(self.stage, *lines):
            return True
        self.stage.say("game.as_we_were")
        return False

    async def who(self, said: Said, question: str, among: Sequence[str] = ()) -> str | None:
        """The player named in a command, asking if it named none."""
        among = among or self.players
        if said.name in among:
            return said.name
        return await pick(self.stage, "player", self.stage.line(question, names=listed(among, "or")), among)

    def _teach(self) -> None:
        stage = self.stage
        people = self.rulebook.standing(self.state).players
        new = [name for name in people if self.name not in stage.household.person(name).taught]
        if not new:
            return
        stage.save(stage.household.with_taught(self.name, new))
        if len(new) < len(people):
            stage.say("game.newcomers", names=listed(new))
        stage.say(f"{self.name}.rules")

    async def _offer_another(self) -> None:
        stage = self.stage
        stage.commands |= Commands(detours={"forget": leave_to_lobby})
        offered = frozenset({"repeat", "help", *stage.commands.remarks, *stage.commands.detours})
        prompt = yes_no(stage, stage.line("game.again"), also={"play_again", "stop"})
        reply = await ask(
            stage, replace(prompt, commands=offered - _ONLY_IN_PLAY, lapses_after=_OFFER_LAPSES)
        )
        if not isinstance(reply, Said) or reply.intent in ("no", "stop"):
            stage.say("game.goodbye")
            raise Stopped

    async def _finish(self, _: Said) -> None:
        if await self.agreed(self.stage.line("game.finish_sure")):
            self.finish_early()
            raise Changed

    async def _leave(self, said: Said) -> None:
        player = await self.who(said, "game.who_leaves")
        if player is None:
            return
        if not self.can_spare(player):
            if await self.agreed(self.stage.line("game.cannot_spare", name=player)):
                self.finish_early()
                raise Changed
        elif await self.agreed(self.stage.line("game.leave_sure", name=player)):
            self.see_off(player)
            self.stage.say("game.left", name=player)
            raise Changed

    async def _join(self, said: Said) -> None:
        stage = self.stage
        if player := await one_name(stage, stage.line("game.who_joins"), self.players, said.name):
            await self.welcome(player)


def _fields(value: object) -> dict[str, Any]:
    fields: dict[str, Any] = msgspec.to_builtins(value)
    return fields

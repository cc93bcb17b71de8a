"""The base of every game's script: it keeps the journal, teaches the rules and offers another game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Generic

import msgspec

from voicehost.decks.cards import AnyCard, Deck, Piles
from voicehost.decks.dealer import Draw, Shortage
from voicehost.dialogue.asking import confirm, pick_player, yes_no
from voicehost.dialogue.game import Game, Move, Setup, State
from voicehost.dialogue.lines import listed
from voicehost.dialogue.shared_commands import Stopped, leave_to_lobby
from voicehost.dialogue.stage import Commands, Stage
from voicehost.language.meaning import Said
from voicehost.protocol.effects import Say
from voicehost.protocol.scene import Mood
from voicehost.store.memory import Begun, CardUsed, Journal, Moved

_REMATCH_TIMEOUT = 45.0
_ONLY_IN_PLAY = frozenset(
    {"pause", "finish", "leave", "join", "whose_turn", "swap_question", "change_choice", "switch_keypad"}
)


class Changed(Exception):
    """A command has changed the game, so the prompt that it interrupted no longer applies."""


def begin(stage: Stage, game: Game[Setup, State, Move], setup: Setup, own_deck: Piles | None) -> Journal:
    """Saves the start of a new game, and returns its journal."""
    seed = stage.chance.getrandbits(31)
    standing = game.standing(game.start(setup, seed))
    stage.save(Begun(game.name, seed, msgspec.to_builtins(setup), own_deck, standing))
    assert stage.memory.journal
    return stage.memory.journal


class Script(ABC, Generic[Setup, State, Move]):
    """Hosts one game from its journal. Subclasses implement `play_on`."""

    def __init__(self, stage: Stage, game: Game[Setup, State, Move], journal: Journal, deck: Deck) -> None:
        self.stage, self.game, self.deck, self.seed = stage, game, deck, journal.begun.seed
        self.setup, self.moves, self.state = game.replay(journal)
        self._shortages_told: set[Shortage] = set()

    @abstractmethod
    async def play_on(self) -> None:
        """Makes or asks for the next move."""

    def introduce(self) -> None:
        """Says anything that a new game needs after its rules."""

    def commands(self) -> Commands:
        """Returns the game's own commands. One called "score" also recaps a resumed game."""
        return {"rules": lambda _: self.stage.say(f"{self.game.name}.rules")}

    @property
    def players(self) -> tuple[str, ...]:
        return self.game.room_view(self.state).players

    async def run(self, resumed: bool) -> None:
        """Plays the game out. Returns if the players want another, and raises `Stopped` if not."""
        stage = self.stage
        stage.commands |= self.commands()
        self.show(mood=Mood.PLAYING, game=self.game.name, secretive=self.game.secretive)
        if resumed:
            stage.say("game.resumed")
            if "score" in stage.commands:
                await stage.run_command(Said("score"))
        else:
            self._teach_rules()
            self.introduce()
        while True:
            try:
                if self.game.standing(self.state).over:
                    return await self._offer_rematch()
                await self.play_on()
            except Changed:
                self.show(mood=Mood.PLAYING, pad=None, replies=())

    def move(self, move: Move) -> None:
        """Applies a move, and writes it to the journal."""
        self.state = self.game.apply(self.state, move)
        self.moves.append(move)
        standing = self.game.standing(self.state)
        ever_played = tuple(dict.fromkeys(self.stage.memory.standings[-1].players + standing.players))
        standing = replace(standing, players=ever_played)
        self.stage.save(Moved(type(move).__name__, msgspec.to_builtins(move), standing))

    def use(self, draw: Draw[AnyCard]) -> AnyCard:
        """Marks the drawn card used and returns it. Announces each kind of shortage once."""
        self.stage.save(CardUsed(draw.card.key))
        if draw.shortage and draw.shortage not in self._shortages_told:
            self._shortages_told.add(draw.shortage)
            self.stage.say(f"shortage.{draw.shortage}")
        return draw.card

    def show(self, **changes: Any) -> None:
        board = self.game.room_view(self.state)
        self.stage.show(board=board, players=board.players, **changes)

    async def agreed(self, *lines: Say) -> bool:
        """True if the players confirm. Otherwise says that nothing changes."""
        if await confirm(self.stage, *lines):
            return True
        self.stage.say("game.as_we_were")
        return False

    async def who(self, said: Said, question: str, among: Sequence[str] = ()) -> str | None:
        """Returns the player named in a command, asking if it named none."""
        among = among or self.players
        return said.name if said.name in among else await pick_player(self.stage, question, among)

    def _teach_rules(self) -> None:
        stage, game = self.stage, self.game.name
        people = self.game.standing(self.state).players
        new = [name for name in people if game not in stage.household.person(name).taught]
        if not new:
            return
        stage.save(stage.household.with_taught(game, new))
        if len(new) < len(people):
            stage.say("game.newcomers", names=listed(new))
        stage.say(f"{game}.rules")

    async def _offer_rematch(self) -> None:
        stage = self.stage
        stage.commands["forget"] = leave_to_lobby
        offered = frozenset({"repeat", "help", *stage.commands}) - _ONLY_IN_PLAY
        line, also = stage.line("game.again"), {"play_again", "stop"}
        intent = await yes_no(stage, line, also=also, commands=offered, lapses_after=_REMATCH_TIMEOUT)
        if intent in (None, "no", "stop"):
            stage.say("game.goodbye")
            raise Stopped

"""An evening from the top: idling, starting and resuming games, and looking after the household."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from voicehost.decks.cards import Deck
from voicehost.dialogue.asking import CONFIRMATION_LAPSES, ask, confirm, pick, yes_no
from voicehost.dialogue.hosting import GameHost, Lineup
from voicehost.dialogue.lines import listed, words
from voicehost.dialogue.prompt import Prompt
from voicehost.dialogue.shared_commands import Stopped, leave_to_lobby, pause, shared_commands, stop
from voicehost.dialogue.stage import Commands, Stage
from voicehost.language.meaning import Said
from voicehost.language.text.phrases import START
from voicehost.protocol.effects import FreeSeat, Prepare, SetVoice
from voicehost.protocol.scene import Mood
from voicehost.store.memory import Forgotten, Journal

Games = Mapping[str, type[GameHost[Any, Any, Any]]]

# An idle host is in the room all day, so it answers only to phrases that nobody says by chance.
_WHILE_IDLE = frozenset({"stop_listening", "record", "forget"})
_WHILE_IDLE_AND_TYPED = _WHILE_IDLE | {"help", "how_to_join", "louder", "quieter", "slower", "faster"}
_NOT_YET = ("score", "whose_turn", "finish")
_START_AGAIN = ("undo", "misheard", "leave", "join")


class _StartAgain(Exception):
    pass


class Lobby:
    def __init__(
        self, stage: Stage, games: Games, household_deck: Callable[[], Deck], own_deck: Deck | None = None
    ) -> None:
        self._stage = stage
        self._games = games
        self._household_deck = household_deck
        self._own_deck = own_deck
        self._starts = [START + game for game in games]

    async def run(self, wish: Said | None = None, lineup: Lineup | None = None) -> None:
        """Never returns. `wish` and `lineup` are what the command line asked for."""
        stage = self._stage
        stage.do(SetVoice(stage.household.volume, stage.household.pace))
        while True:
            try:
                await self._grant(wish or await self._idle(), lineup)
                wish = None
            except Stopped as stopped:
                wish = stopped.then
            lineup = None

    def idle_prompt(self) -> Prompt:
        stage = self._stage
        stage.commands = shared_commands(stage) | Commands(detours={"forget": leave_to_lobby})
        replies = [words("reply.start", game=self._title(game)) for game in self._games]
        return Prompt(
            "game",
            (),
            stage.line("lobby.hint"),
            intents=frozenset({*self._starts, "resume"}),
            replies=(*replies, *([words("reply.resume")] if stage.memory.unfinished else [])),
            commands=_WHILE_IDLE if stage.hears_silence else _WHILE_IDLE_AND_TYPED,
            resting=True,
        )

    def commands_in_play(self) -> Commands:
        stage = self._stage
        detours = {"pause": partial(pause, stage), "stop": partial(stop, stage)}
        return shared_commands(stage) | Commands(
            detours=detours | dict.fromkeys(self._starts, leave_to_lobby)
        )

    async def _idle(self) -> Said:
        stage = self._stage
        stage.keyboard_used = False
        # Digits typed now can only be a secret meant for a game that has stopped.
        stage.show(mood=Mood.IDLE, game=None, board=None, players=(), secretive=True)
        stage.do(Prepare(tuple(stage.line.upcoming(f"{game}.welcome") for game in self._games)))
        while not isinstance(reply := await ask(stage, self.idle_prompt()), Said):
            pass
        return reply

    async def _grant(self, wish: Said, lineup: Lineup | None) -> None:
        stage = self._stage
        stage.commands = Commands()
        stage.show(pad=None, replies=())
        unfinished = stage.memory.unfinished
        if wish.intent == "forget":
            await self._forget(wish.name)
        elif wish.intent == "resume":
            if not unfinished:
                stage.say("lobby.nothing_to_resume")
                return
            await self._host(unfinished, resumed=True)
        elif not unfinished or await self._replaces(unfinished, wish):
            await self._start(wish.intent.removeprefix(START), lineup)

    async def _replaces(self, unfinished: Journal, wish: Said) -> bool:
        stage = self._stage
        line = stage.line("lobby.unfinished", game=self._title(unfinished.begun.game))
        prompt = replace(yes_no(stage, line, also={"resume", wish.intent}), lapses_after=CONFIRMATION_LAPSES)
        reply = await ask(stage, prompt)
        if not isinstance(reply, Said):
            stage.say("lobby.kept")
            return False
        if reply.intent in ("no", "resume"):
            raise Stopped(then=Said("resume"))
        return True

    async def _start(self, name: str, lineup: Lineup | None) -> None:
        stage, game = self._stage, self._games[name]
        deck = self._own_deck or self._household_deck()
        if not game.can_play(deck):
            stage.say("lobby.no_cards", game=self._title(name))
            return
        stage.commands = self.commands_in_play() | Commands(
            remarks={"rules": partial(stage.say, f"{name}.rules")}
            | dict.fromkeys(_NOT_YET, partial(stage.say, "lobby.not_yet")),
            detours={"forget": leave_to_lobby} | dict.fromkeys(_START_AGAIN, self._start_again),
        )
        stage.say(f"{name}.welcome")
        while True:
            stage.show(mood=Mood.SETUP, game=name, board=None, players=(), secretive=False)
            try:
                setup = await game.set_up(stage, deck, lineup)
                break
            except _StartAgain:
                lineup = None
        await self._host(game.begin(stage, setup, self._own_deck), resumed=False)

    async def _start_again(self, _: Said) -> None:
        if await confirm(self._stage, self._stage.line("lobby.start_again")):
            raise _StartAgain

    async def _host(self, journal: Journal, resumed: bool) -> None:
        stage, game, own_deck = self._stage, self._games[journal.begun.game], journal.begun.deck
        while True:
            stage.commands = self.commands_in_play()
            host = game(stage, journal, own_deck or self._household_deck())
            await host.run(resumed)
            journal, resumed = game.begin(stage, host.rematch(), own_deck), False

    async def _forget(self, name: str | None) -> None:
        stage, memory = self._stage, self._stage.memory
        known = list(
            dict.fromkeys([*stage.household.people, *(p for s in memory.standings for p in s.players)])
        )
        if not known or (name and name not in known):
            stage.say("forget.unknown")
            return
        name = name or await pick(stage, "player", stage.line("forget.who", names=listed(known, "or")), known)
        in_a_game = memory.unfinished and name in memory.standings[-1].players
        line = stage.line("forget.sure_with_game" if in_a_game else "forget.sure", name=name)
        if not name or not await confirm(stage, line):
            stage.say("forget.kept")
            return
        stage.save(stage.household.without(name))
        stage.save(Forgotten(name))
        stage.do(FreeSeat(name))
        stage.say("forget.done")

    @staticmethod
    def _title(game: str) -> str:
        return words(f"{game}.title")

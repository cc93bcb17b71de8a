"""Hosts EGO Family: dealing, the reveal, and the game's commands."""

from dataclasses import replace
from functools import cached_property

from voicehost.decks.dealer import Draw
from voicehost.dialogue.lines import listed
from voicehost.dialogue.roster import roster_commands
from voicehost.dialogue.script import Changed, Script
from voicehost.dialogue.stage import Commands
from voicehost.games.ego import commentary, rules
from voicehost.games.ego.cards import EgoCard, EgoPack
from voicehost.games.ego.choosing import Choosing
from voicehost.games.ego.rules import FEWEST_SEATS, MOST_SEATS, Move, Phase, Setup, State
from voicehost.games.ego.views import RoomView, room_view
from voicehost.language.meaning import Said
from voicehost.protocol.effects import Chime, FreeSeat, Hush, Play, Prepare, Rest, Say
from voicehost.store.memory import CardUsed

SUSPENSE = 0.8


class EgoScript(Script[Setup, State, Move]):
    _card_announced = False

    @cached_property
    def _pack(self) -> EgoPack:
        return EgoPack(self.deck.of(EgoCard), self.stage.memory, self.seed)

    @property
    def board(self) -> RoomView:
        return room_view(self.state)

    def introduce(self) -> None:
        self.teach("in_brief")
        phones = self.stage.phones
        if not phones.shared and not phones.seated.issuperset(self.players):
            self.stage.say("ego.keys_explained")

    async def play_on(self) -> None:
        stage = self.stage
        if self.state.card is None:
            self._deal()
        self.show()
        view = self.board
        reading: tuple[Say, ...] = ()
        assert view.card
        if not self._card_announced:
            self._card_announced = True
            stage.emit("question", player=view.reader, text=view.card.question, options=view.card.options)
            reading = (stage.line("ego.card_for", name=view.reader), *commentary.card(stage.line, view))
            answers = (Say(f"{option.rstrip('.')}!") for option in view.card.options)
            stage.do(Prepare((*answers, Say(self._draw().card.question))))
        await Choosing(self).run(reading)
        self._reveal()

    def _draw(self) -> Draw[EgoCard]:
        dealt = [move.card.key for move in self.moves if isinstance(move, rules.Deal)]
        # Skipping a number each lap keeps four players from always getting the same kind.
        number = len(dealt) + len(dealt) // MOST_SEATS * (len(self.players) == MOST_SEATS)
        return self._pack.draw(len(self.players), number, set(dealt))

    def _deal(self) -> None:
        self.move(rules.Deal(self.use(self._draw())))
        self._card_announced = False

    def _reveal(self) -> None:
        stage, view = self.stage, self.board
        reveal, before = view.reveal, stage.scene.board
        assert reveal and isinstance(before, RoomView)
        stage.do(Hush())
        all_in = tuple(replace(seat, chosen=True) for seat in before.seats)
        stage.show(board=replace(before, seats=all_in, awaited=()), pad=None)
        stage.do(Play(Chime.KEY))
        stage.say("ego.all_in", name=reveal.reader)
        stage.do(Play(Chime.REVEAL), Rest(SUSPENSE / 4))
        self.show()
        stage.emit(
            "reveal",
            answer=reveal.options[reveal.answer],
            guesses={guess.player: [reveal.options[n] for n in guess.options] for guess in reveal.guesses},
            tokens=self.state.tokens,
        )
        stage.do(Say(f"{reveal.options[reveal.answer].rstrip('.')}!"), Rest(SUSPENSE))
        stage.do(*commentary.guesses(stage.line, reveal), *commentary.tokens_taken(stage.line, reveal))
        if view.phase == Phase.OVER:
            self._announce_end()
        else:
            self.teach("how_to_win")
            stage.do(*commentary.progress(stage.line, view, len(self.state.reveals)), Rest(SUSPENSE))

    def _announce_end(self) -> None:
        stage, state = self.stage, self.state
        self.show()
        stage.emit("game_over", winner=state.winner)
        if state.winner:
            stage.do(Play(Chime.WIN))
            stage.say("ego.winner", name=state.winner, number=state.tokens[state.winner])
        else:
            stage.say("ego.draw", names=listed(state.leaders))
        stage.do(*commentary.closest_pair(stage.line, state.reveals))

    def commands(self) -> Commands:
        roster = roster_commands(
            self, finish=self._finish_early, can_leave=self._can_leave, remove=self._remove, seat=self._seat
        )
        return {
            **super().commands(),
            **roster,
            **dict.fromkeys(("undo", "not_me", "misheard"), self._undo),
            **dict.fromkeys(("score", "tally", "time_left"), self._tell_score),
            "whose_turn": lambda _: self.stage.say("ego.turn", name=self.state.reader),
            "bad_question": self._retire_card,
            **dict.fromkeys(("swap_question", "skip_question"), self._swap_card),
            "unfair": lambda _: self.stage.say("ego.order_of_taking"),
            "teams": lambda _: self.stage.say("ego.playing", names=listed(self.players)),
            "knows_best": self._tell_who_knows_best,
            "skip_player": roster["leave"],
            "change_choice": self._change_choice,
            "switch_keypad": self._switch_keypad,
        }

    def _tell_score(self, _: Said) -> None:
        self.stage.do(commentary.score(self.stage.line, self.board))

    def _tell_who_knows_best(self, _: Said) -> None:
        line = self.stage.line
        self.stage.do(*commentary.closest_pair(line, self.state.reveals) or [line("ego.too_soon_to_say")])

    def _finish_early(self) -> None:
        self.move(rules.Finish())
        self._announce_end()

    def _can_leave(self, player: str) -> bool:
        return len(self.players) > FEWEST_SEATS

    def _remove(self, player: str) -> None:
        reveals = len(self.state.reveals)
        self.move(rules.Leave(player))
        if len(self.state.reveals) > reveals:
            self._reveal()

    async def _seat(self, player: str) -> None:
        stage = self.stage
        if len(self.players) == MOST_SEATS:
            stage.say("ego.full", name=player, partner=min(self.players, key=self.state.tokens.__getitem__))
        elif await self.agreed(stage.line("ego.join", name=player)):
            self.move(rules.Join(player))
            stage.save(stage.household.with_lineup("ego", tuple(seat.people for seat in self.state.seats)))
            stage.say("game.joined", name=player)
            raise Changed

    async def _undo(self, _: Said) -> None:
        stage, early = self.stage, self.state.finished_early
        if not early and not self.state.reveals:
            stage.say("ego.nothing_to_undo")
        elif await self.agreed(stage.line("game.undo_finish" if early else "ego.undo")):
            self.move(rules.Undo())
            self._card_announced = False
            self.show()
            stage.emit("corrected", tokens=self.state.tokens)
            stage.say("game.undone")
            raise Changed

    async def _retire_card(self, _: Said) -> None:
        stage, card = self.stage, self.state.card
        if card is None or self.state.phase == Phase.OVER:
            stage.say("game.no_question")
        elif await self.agreed(stage.line("ego.bad_question")):
            stage.save(CardUsed(card.key, retired=True))
            stage.say("game.retired")
            self._deal()
            raise Changed

    async def _swap_card(self, said: Said) -> None:
        if any(seat.chosen for seat in self.board.seats):
            self.stage.say("ego.too_late_to_swap", name=self.state.reader)
            return
        if said.guessed and not await self.agreed(self.stage.line("ego.swap_sure")):
            return
        self.stage.say("ego.swapped")
        self._deal()
        raise Changed

    async def _change_choice(self, said: Said) -> None:
        stage = self.stage
        chosen = [seat.name for seat in self.board.seats if seat.chosen]
        if not chosen or (said.name and said.name not in chosen):
            stage.say("ego.nothing_to_change")
            return
        is_plain = len(chosen) == 1 and not said.guessed
        player = chosen[0] if is_plain else await self.who(said, "ego.who_changes", chosen)
        if player in stage.phones.seated:
            stage.say("ego.change_on_phone", name=player)
        elif player:
            self.move(rules.Withdraw(player))
            stage.say("ego.changing", name=player)
            raise Changed

    async def _switch_keypad(self, said: Said) -> None:
        stage = self.stage
        if player := await self.who(said, "ego.who_switches"):
            stage.phones = replace(stage.phones, seated=stage.phones.seated - {player})
            stage.do(FreeSeat(player))
            stage.say("ego.switched", name=player)
            raise Changed

"""Hosts Eggheads: what to ask in each phase, and the game's commands."""

import random
from dataclasses import replace
from functools import cached_property

from voicehost.decks.cards import Level, QuizCard
from voicehost.decks.dealer import Draw
from voicehost.dialogue.asking import CONFIRMATION_LAPSES, ask, pick_player, yes_no
from voicehost.dialogue.lines import words
from voicehost.dialogue.prompt import Prompt
from voicehost.dialogue.script import Changed, Script
from voicehost.dialogue.stage import Commands, Stage
from voicehost.games.eggheads import commentary, house_rules, rules
from voicehost.games.eggheads.commentary import addressee, title
from voicehost.games.eggheads.corrections import Corrections
from voicehost.games.eggheads.dealing import QuizPack
from voicehost.games.eggheads.enquiries import Enquiries
from voicehost.games.eggheads.rules import Move, Phase, Setup, State, Team
from voicehost.games.eggheads.seating import Seating
from voicehost.games.eggheads.views import RoomView, room_view
from voicehost.language.expectation import Choice, OpenAnswer
from voicehost.language.meaning import Answered, Picked, Said
from voicehost.protocol.effects import Prepare, Rest, Say, Wants
from voicehost.protocol.scene import Pad, PadKind

SUSPENSE = 0.25


def answer_prompt(stage: Stage, answer: Choice | OpenAnswer, lines: tuple[Say, ...] = ()) -> Prompt:
    form = "choice" if isinstance(answer, Choice) else "open"
    hint = stage.line("eggheads.lock_in_hint" if answer.lock_in else f"eggheads.{form}_hint")
    return Prompt(Wants.ANSWER, lines, hint, answer, frozenset({"pass"}), scored=True)


class EggheadsScript(Script[Setup, State, Move]):
    _round_announced = False
    _question_announced: tuple[rules.Deal, str | None] | None = None
    _told_to_lock_in: frozenset[Team] = frozenset()

    @cached_property
    def _pack(self) -> QuizPack:
        return QuizPack(self.deck.of(QuizCard), self.stage.memory, self.seed)

    @cached_property
    def _corrections(self) -> Corrections:
        return Corrections(self, self._deal, self._announce_consequences)

    @property
    def board(self) -> RoomView:
        return room_view(self.state)

    def introduce(self) -> None:
        self.stage.do(commentary.teams(self.stage.line, self.board))

    async def play_on(self) -> None:
        match self.state.phase:
            case Phase.STARTERS:
                await self._pick_starter()
            case Phase.ORDER:
                await self._choose_order()
            case Phase.DEAL:
                self._deal()
            case Phase.ANSWER:
                await self._ask_question()
            case Phase.ROUND_OVER:
                self._round_announced = False
                self.move(rules.NextRound())

    async def _pick_starter(self) -> None:
        team = self.state.needs_starter
        assert team
        players = self.state.side(team).players
        starter = await pick_player(self.stage, f"eggheads.pick_{team}", players, team=team)
        self.move(rules.PickStarter(starter or players[0]))

    async def _choose_order(self) -> None:
        stage, view = self.stage, self.board
        self.show()
        if not self._round_announced:
            self._round_announced = True
            stage.emit("round", kind="general" if view.general else "category", subject=view.subject)
            stage.do(*commentary.round_opening(stage.line, view))
            self.teach("how_a_round_goes")
        question = stage.line("eggheads.order")
        prompt = Prompt(
            Wants.ORDER,
            (question,),
            stage.line("eggheads.order_hint"),
            intents=frozenset({"first", "second", "dont_mind"}),
            full=(stage.line("eggheads.subject", subject=view.subject), question),
            replies=(words("reply.first"), words("reply.second")),
        )
        reply = await ask(stage, prompt)
        self.move(rules.ChooseOrder(challengers_first=reply != Said("second")))
        if isinstance(reply, Said) and reply.guessed:
            stage.say(
                "eggheads.goes_first", team=title("eggheads" if reply.intent == "second" else "challengers")
            )

    def _draw(self, state: State, level: Level | None = None) -> Draw[QuizCard]:
        played = {move.card.key for move in self.moves if isinstance(move, rules.Deal)}
        level = level or house_rules.level_for(self.stage, state.answering)
        return self._pack.draw(state.subject, state.sudden_death, level, played)

    def _deal(self, level: Level | None = None) -> None:
        card = self.use(self._draw(self.state, level))
        options = [card.answer, *card.wrong] if card.wrong and not self.state.sudden_death else []
        random.Random(f"{self.seed} {len(self.moves)}").shuffle(options)
        self.move(rules.Deal(card, tuple(options)))

    async def _ask_question(self) -> None:
        stage, dealt, team, player = self.stage, self.state.dealt, self.state.team, self.state.player
        assert dealt
        self.show()
        if self._question_announced != (dealt, player):
            self._question_announced = (dealt, player)
            stage.emit("question", team=team, player=player, text=dealt.card.question, options=dealt.options)
        prompt = self._question_prompt(dealt)
        self._prerender(dealt)
        match await ask(stage, prompt):
            case Picked(option):
                answer = rules.Answer(dealt.options[option], dealt.options[option] == dealt.card.answer)
            case Answered(given, correct, close=close):
                answer = rules.Answer(
                    given, correct or (close and await self._is_close_enough(given, dealt.card))
                )
            case _:
                answer = rules.Answer(None, False)
        self._rule_on(answer, dealt)

    async def _is_close_enough(self, given: str, card: QuizCard) -> bool:
        """Asks the other team. That tells the answer, so no command may leave the question open."""
        assert self.state.team
        rivals = title(rules.other(self.state.team))
        line = self.stage.line(
            "eggheads.close_enough", card.say, given=given, answer=card.announced, rivals=rivals
        )
        commands = frozenset({"repeat", "help"})
        reply = await yes_no(
            self.stage, line, also={"misheard"}, commands=commands, lapses_after=CONFIRMATION_LAPSES
        )
        return reply not in (None, "no")

    def _question_prompt(self, dealt: rules.Deal) -> Prompt:
        stage, view, card = self.stage, self.board, dealt.card
        assert view.team
        team = view.side(view.team).players
        lock_in = stage.household.lock_in or (view.general and len(team) > 1)
        answer = (
            Choice(dealt.options, card.question, lock_in, card.say)
            if dealt.options
            else OpenAnswer(card.answer, card.accept, card.question, lock_in, card.say)
        )
        reading = commentary.question(stage.line, card.question, dealt.options, card.say)
        how: tuple[Say, ...] = ()
        if lock_in and view.team not in self._told_to_lock_in:
            self._told_to_lock_in |= {view.team}
            how = (stage.line("eggheads.lock_in"),)
        kind = PadKind.ANSWER if dealt.options else PadKind.TEXT
        return replace(
            answer_prompt(stage, answer, (commentary.call(stage.line, view), *reading, *how)),
            full=(stage.line("eggheads.call_again", name=addressee(view)), *reading),
            reminder=(stage.line("eggheads.reminder", name=addressee(view)),),
            pad=Pad(kind, self.state.answering, dealt.options, label=words("label.answer")),
            replies=(words("reply.pass"),),
        )

    def _prerender(self, dealt: rules.Deal) -> None:
        """Has the TTS render the possible verdicts and the next question while the players think."""
        line, say = self.stage.line, dealt.card.say
        lines = [commentary.read_back(line, option, dealt.options, say) for option in dealt.options]
        lines += [
            line.upcoming("eggheads.right", name=self.state.player or ""),
            line.upcoming("eggheads.wrong"),
        ]
        following = rules.apply(self.state, rules.Answer(None, False))
        if following.phase == Phase.DEAL:
            card = self._draw(following).card
            lines.append(Say(card.question, card.say))
        self.stage.do(Prepare(tuple(lines)))

    def _rule_on(self, answer: rules.Answer, dealt: rules.Deal) -> None:
        stage, say = self.stage, dealt.card.say
        self.move(answer)
        stage.do(commentary.read_back(stage.line, answer.given, dealt.options, say), Rest(SUSPENSE))
        self.show()
        stage.emit("ruling", correct=answer.correct)
        ruling = self.board.ruling
        assert ruling
        stage.do(*commentary.verdict(stage.line, ruling, say))
        if answer.given and not answer.correct:
            self.teach("how_to_protest")
        self._announce_consequences()

    def _announce_consequences(self) -> None:
        stage, view = self.stage, self.board
        if not view.round_winner:
            stage.do(*commentary.after_pair(stage.line, view))
            return
        stage.emit("round_won", team=view.round_winner, positions=view.positions)
        if view.phase == Phase.OVER:
            self._announce_end()
        else:
            stage.say("eggheads.round_won", team=title(view.round_winner))
            stage.do(commentary.positions(stage.line, view))

    def _announce_end(self) -> None:
        self.show()
        self.stage.emit("game_over", winner=self.state.winner)
        self.stage.do(*commentary.ending(self.stage.line, self.board))

    def commands(self) -> Commands:
        return {
            **super().commands(),
            **dict.fromkeys(house_rules.INTENTS, self._switch_house_rule),
            **Enquiries(self).commands(),
            **self._corrections.commands(),
            **Seating(self).commands(self._finish_early),
            "skip_question": self._skip_question,
            "shorten": self._offer_last_round,
        }

    async def _skip_question(self, said: Said) -> None:
        stage, dealt = self.stage, self.state.dealt
        if not dealt:
            stage.say(
                "eggheads_cannot.change_subject" if self.state.phase == Phase.ORDER else "game.no_question"
            )
            return
        line, replies = stage.line("eggheads.pass_or_swap"), (words("reply.pass"), words("reply.swap"))
        intents = frozenset({"pass", "swap_question", "no"})
        prompt = Prompt(
            Wants.YES_NO,
            (line,),
            line,
            None,
            intents,
            replies=replies,
            tries=2,
            lapses_after=CONFIRMATION_LAPSES,
        )
        reply = await ask(stage, prompt)
        if reply == Said("pass"):
            self._rule_on(rules.Answer(None, False), dealt)
            raise Changed
        if reply == Said("swap_question"):
            await self._corrections.swap_question(said)

    async def _offer_last_round(self, _: Said) -> None:
        if await self.agreed(self.stage.line("eggheads.last_round_sure")):
            self.move(rules.LastRound())
            self.stage.say("eggheads.last_round")

    def _finish_early(self) -> None:
        self.move(rules.Finish())
        self._announce_end()

    async def _switch_house_rule(self, said: Said) -> None:
        house_rules.switch(self.stage, said.intent)
        if said.intent == "junior_on":
            await house_rules.ask_missing_ages(self.stage, self.players)
        raise Changed

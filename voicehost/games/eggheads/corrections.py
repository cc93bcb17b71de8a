"""Takes back a ruling, a choice or a question, if the other team agrees."""

from collections.abc import Callable

from voicehost.decks.cards import Level
from voicehost.dialogue.lines import words
from voicehost.dialogue.script import Changed, Script
from voicehost.dialogue.stage import Commands
from voicehost.games.eggheads import rules
from voicehost.games.eggheads.commentary import title
from voicehost.games.eggheads.rules import Move, Ruling, Setup, State, other
from voicehost.games.eggheads.views import room_view
from voicehost.language.meaning import Said
from voicehost.store.memory import CardUsed


class Corrections:
    def __init__(
        self,
        script: Script[Setup, State, Move],
        deal: Callable[[Level | None], None],
        announce_consequences: Callable[[], None],
    ) -> None:
        self._script = script
        self._stage = script.stage
        self._deal = deal
        self._announce_consequences = announce_consequences

    def commands(self) -> Commands:
        return {
            **dict.fromkeys(("undo", "not_me"), self._undo),
            "misheard": self._overrule,
            "dispute": self._dispute,
            "unfair": self._hear_protest,
            "bad_question": self._retire_question,
            **dict.fromkeys(("swap_question", "given_away", "easier"), self.swap_question),
        }

    async def _undo(self, _: Said) -> None:
        stage, state = self._stage, self._script.state
        if state.before is None:
            stage.say("game.nothing_to_undo")
            return
        if state.finished_early:
            line = stage.line("game.undo_finish")
        elif state.ruling:
            line = stage.line("eggheads.undo_ruling", **_ruling_slots(state.ruling))
        else:
            line = stage.line("eggheads.undo_choice")
        if await self._script.agreed(line):
            self._correct(rules.Undo(), "eggheads.undone_ruling" if state.ruling else "game.undone")
            raise Changed

    async def _overrule(self, said: Said) -> None:
        ruling = self._script.state.ruling
        if not ruling:
            await self._undo(said)
            return
        await self._offer_reversal(ruling, "was_it_wrong" if ruling.correct else "was_it_right")

    async def _dispute(self, said: Said) -> None:
        """Stands by the card, and lets the other team overrule it."""
        ruling = self._script.state.ruling
        if not ruling:
            await self._retire_question(said)
            return
        await self._offer_reversal(ruling, "was_it_wrong" if ruling.correct else "card_says")

    async def _hear_protest(self, said: Said) -> None:
        if self._script.state.ruling:
            self._stage.say("eggheads.protest")
            await self._undo(said)
        else:
            await self.swap_question(said)

    async def _offer_reversal(self, ruling: Ruling, question: str) -> None:
        card = ruling.dealt.card
        line = self._stage.line(
            f"eggheads.{question}", card.say, answer=card.announced, **_ruling_slots(ruling)
        )
        if await self._script.agreed(line):
            self._correct(rules.Overrule(), "eggheads.now_wrong" if ruling.correct else "eggheads.now_right")
            self._announce_consequences()
            raise Changed

    async def swap_question(self, said: Said) -> None:
        """Replaces the open question. Between rounds, only the one just ruled on can be meant."""
        state, is_easier = self._script.state, said.intent == "easier"
        if not (state.dealt and state.team):
            if state.before and not is_easier:
                await self._undo(said)
            else:
                self._stage.say("game.no_question")
            return
        key = "eggheads.easier_question" if is_easier else "eggheads.new_question"
        if await self._script.agreed(self._stage.line(key, rivals=title(other(state.team)))):
            self._deal("junior" if is_easier else None)
            raise Changed

    async def _retire_question(self, _: Said) -> None:
        """Retires the open question or, between rounds, the one just ruled on."""
        stage, state = self._stage, self._script.state
        if state.dealt and state.team:
            card, team = state.dealt.card, state.team
        elif state.ruling:
            card, team = state.ruling.dealt.card, state.ruling.team
        else:
            stage.say("game.no_question")
            return
        if await self._script.agreed(stage.line("eggheads.bad_question", rivals=title(other(team)))):
            stage.save(CardUsed(card.key, retired=True))
            if state.dealt:
                stage.say("game.retired")
                self._deal(None)
            else:
                self._correct(rules.Undo(), "game.retired")
            raise Changed

    def _correct(self, move: rules.Undo | rules.Overrule, line: str) -> None:
        self._script.move(move)
        self._script.show()
        self._stage.emit("corrected", positions=room_view(self._script.state).positions)
        self._stage.say(line)


def _ruling_slots(ruling: Ruling) -> dict[str, str]:
    name = ruling.player or words("eggheads.the", team=title(ruling.team))
    return {"name": name, "rivals": title(other(ruling.team))}

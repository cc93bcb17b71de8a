"""Takes back a ruling, a choice or a question, if the other team agrees."""

from collections.abc import Callable

from voicehost.dialogue.lines import words
from voicehost.dialogue.script import Changed, Script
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
        deal: Callable[[], None],
        announce_consequences: Callable[[], None],
    ) -> None:
        self._script = script
        self._stage = script.stage
        self._deal = deal
        self._announce_consequences = announce_consequences

    async def undo(self, _: Said) -> None:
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

    async def overrule(self, said: Said) -> None:
        ruling = self._script.state.ruling
        if not ruling:
            await self.undo(said)
            return
        card, verdict = ruling.dealt.card, "wrong" if ruling.correct else "right"
        slots = _ruling_slots(ruling)
        line = self._stage.line(f"eggheads.was_it_{verdict}", card.say, answer=card.answer, **slots)
        if await self._script.agreed(line):
            self._correct(rules.Overrule(), f"eggheads.now_{verdict}")
            self._announce_consequences()
            raise Changed

    async def retire_question(self, _: Said) -> None:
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
                self._deal()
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

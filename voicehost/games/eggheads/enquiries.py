"""Answers questions about the game, which change nothing in it."""

from collections import Counter
from collections.abc import Iterator

from voicehost.dialogue.lines import counted, listed
from voicehost.dialogue.script import Script
from voicehost.dialogue.stage import Commands
from voicehost.games.eggheads import commentary
from voicehost.games.eggheads.commentary import title
from voicehost.games.eggheads.rules import SPACES, Move, Phase, Ruling, Setup, State
from voicehost.games.eggheads.setup import MINUTES
from voicehost.games.eggheads.views import room_view
from voicehost.language.meaning import Said

_MINUTES_A_SPACE = MINUTES["standard"] / SPACES["standard"]
_MINUTES_A_ROUND = 3


class Enquiries:
    def __init__(self, script: Script[Setup, State, Move]) -> None:
        self._script, self._stage = script, script.stage

    def commands(self) -> Commands:
        return {
            "score": self._score,
            "whose_turn": self._whose_turn,
            "which_round": self._which_round,
            "teams": lambda _: self._stage.do(
                commentary.teams(self._stage.line, room_view(self._script.state))
            ),
            "tally": self._tally,
            "time_left": self._time_left,
            "subjects": lambda _: self._stage.say(
                "eggheads.subjects", subjects=listed(self._script.setup.subjects)
            ),
            "last_answer": self._last_answer,
            "confer": self._may_we_confer,
        }

    def _score(self, _: Said) -> None:
        stage, view = self._stage, room_view(self._script.state)
        if view.phase == Phase.OVER:
            stage.say("eggheads.final_score", **view.positions)
            return
        stage.do(commentary.positions(stage.line, view))
        if view.team:
            key = "eggheads.in_sudden_death" if view.sudden_death else "eggheads.subject"
            stage.say(key, subject=view.subject)
            if not view.sudden_death and any(side.marks for side in view.teams):
                stage.do(commentary.ticks(stage.line, view))

    def _whose_turn(self, _: Said) -> None:
        state = self._script.state
        if state.team:
            key = "eggheads.turn" if state.player else "eggheads.turn_of_team"
            self._stage.say(key, name=state.player, team=title(state.team))
        else:
            self._stage.say("eggheads.turn_to_choose")

    def _which_round(self, _: Said) -> None:
        state = self._script.state
        self._stage.say("eggheads.which_round", number=state.round + 1, subject=state.subject)

    def _tally(self, said: Said) -> None:
        rulings = [ruling for ruling in _rulings(self._script.state) if ruling.player]
        right = Counter(ruling.player for ruling in rulings if ruling.correct)
        if said.name:
            asked = sum(ruling.player == said.name for ruling in rulings)
            self._stage.say("eggheads.tally", name=said.name, right=right[said.name], asked=asked)
        elif right:
            most = max(right.values())
            best = [str(name) for name in right if right[name] == most]
            self._stage.say("eggheads.most_right", names=listed(best), right=most)
        else:
            self._stage.say("eggheads.none_right")

    def _time_left(self, _: Said) -> None:
        state = self._script.state
        to_go = state.setup.spaces - max(state.eggheads.position, state.challengers.position)
        minutes = (
            _MINUTES_A_ROUND
            if state.last_round is not None
            else max(_MINUTES_A_ROUND, round(to_go * _MINUTES_A_SPACE))
        )
        self._stage.say("eggheads.time_left", time=counted(minutes, "minute"))

    def _last_answer(self, _: Said) -> None:
        if ruling := next(_rulings(self._script.state), None):
            card = ruling.dealt.card
            self._stage.do(
                self._stage.line("eggheads.last_answer", card.say, answer=card.announced.rstrip("."))
            )
        else:
            self._stage.say("eggheads.no_answer_yet")

    def _may_we_confer(self, _: Said) -> None:
        self._stage.say("eggheads.confer" if self._script.state.general else "eggheads.on_your_own")


def _rulings(state: State) -> Iterator[Ruling]:
    """Yields the rulings that stand, the latest first."""
    while state.before:
        if state.ruling:
            yield state.ruling
        state = state.before

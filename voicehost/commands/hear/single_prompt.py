"""One prompt of a live game on its own, to see how the host takes what it hears."""

from voicehost.decks.cards import GENERAL_KNOWLEDGE, Deck
from voicehost.dialogue.lobby import Lobby
from voicehost.dialogue.stage import Conversation, Stage
from voicehost.dialogue.turn import Outcome, Turn
from voicehost.games.catalogue import GAMES
from voicehost.games.eggheads.host import EggheadsHost, answer_prompt
from voicehost.games.eggheads.rules import Setup
from voicehost.language.expectation import Choice, Expectation, OpenAnswer
from voicehost.protocol.effects import Cue, Effect, Listen, Play
from voicehost.protocol.events import Event, Reached
from voicehost.store.memory import Memory


class Trial:
    """The host has just finished asking for `answer`; or with None, it is idle."""

    prompt: int
    expectation: Expectation

    def __init__(self, answer: Choice | OpenAnswer | None) -> None:
        stage = Stage(Memory(), seed=0)
        lobby = Lobby(stage, GAMES, Deck)
        if answer is None:
            turn = Turn(stage, lobby.idle_prompt())
        else:
            journal = EggheadsHost.begin(stage, Setup(("",), (" ",), (GENERAL_KNOWLEDGE,)), None)
            stage.commands = lobby.commands_in_play() | EggheadsHost(stage, journal, Deck()).commands()
            turn = Turn(stage, answer_prompt(stage, answer))
        self.outcome: Outcome | None = None
        """What the host acts on, once its pause for corrections is over."""
        self.responded_at: float | None = None
        self._conversation = Conversation(stage, self._listen(stage, turn))
        self._perform(self._conversation.start(0.0), 0.0)

    @property
    def deadline(self) -> float | None:
        return self._conversation.deadline

    def step(self, event: Event, now: float) -> None:
        self._perform(self._conversation.step(event, now), now)

    async def _listen(self, stage: Stage, turn: Turn) -> None:
        turn.open(())
        self.outcome = await turn.outcome(patience=None)
        if self.responded_at is None:
            self.responded_at = stage.now
        while True:
            await stage.next_event(None)

    def _perform(self, effects: list[Effect], now: float) -> None:
        for effect in effects:
            match effect:
                case Listen(prompt, expectation) if expectation:
                    self.prompt, self.expectation = prompt, expectation
                case Play() if self.responded_at is None:
                    self.responded_at = now
                case Cue(number):
                    self.step(Reached(number), now)

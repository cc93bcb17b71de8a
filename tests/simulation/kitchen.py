"""The host from the microphone's samples to SQLite, on a clock that is only the samples fed."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from tests.simulation.family import Family
from tests.simulation.voices import RATE, silence, speak
from voicehost.audio.samples import Samples
from voicehost.decks.library import builtin_deck
from voicehost.dialogue.lobby import Lobby
from voicehost.dialogue.stage import Conversation, Stage
from voicehost.games.catalogue import GAMES, replay_unfinished
from voicehost.hearing import vosk, whisper
from voicehost.hearing.endpointing import Listener
from voicehost.protocol.effects import Cue, Effect, Emit, Listen, Save, Say
from voicehost.protocol.events import Event, Reached, TimePassed
from voicehost.store.store import Store

_BLOCK = RATE // 10
_MOST_REPLIES = 400


class Kitchen:
    def __init__(self, model: Path, home: Path, seed: int, voice: Callable[[Say], object] = id) -> None:
        self.now = 0.0
        self.events: list[Emit] = []
        self.transcript: list[str] = []
        self.unanswered: list[str] = []
        """The host's lines since the players last spoke."""
        self.store = Store(home, self.transcript.append)
        self.stage = Stage(self.store.open(replay_unfinished), seed)
        self._voice = voice
        self._listener = Listener(vosk.load(model))
        self._listener.set_second_pass(whisper.load())
        self._conversation = Conversation(self.stage, Lobby(self.stage, GAMES, builtin_deck).run())
        self._perform(self._conversation.start(self.now))

    def play(self, family: Family) -> None:
        """One game, from "start Eggheads" to the goodbye."""
        for _ in range(_MOST_REPLIES):
            lines, self.unanswered = self.unanswered, []
            for words in family.reply(lines):
                self.transcript.append(f"  Player: {words}")
                self.hear(np.concatenate([silence(0.5), speak(words, family.voice), silence(1.6)]))
            if family.finished and self.stage.scene.mood == "idle":
                self.unanswered = []
                return
        raise AssertionError("The game never ended:\n" + "\n".join(self.transcript[-40:]))

    def hear(self, samples: Samples) -> None:
        for start in range(0, len(samples), _BLOCK):
            block = samples[start : start + _BLOCK]
            self.now += len(block) / RATE
            for event in self._listener.feed(block):
                self.send(event)
            if (deadline := self._conversation.deadline) is not None and deadline <= self.now:
                self.send(TimePassed())

    def send(self, event: Event) -> None:
        self._perform(self._conversation.step(event, self.now))

    def _perform(self, effects: list[Effect]) -> None:
        self.store.write(effect.entry for effect in effects if isinstance(effect, Save))
        for effect in effects:
            match effect:
                case Say(text):
                    self._voice(effect)
                    self.unanswered.append(text)
                    self.transcript.append(f"Host: {text}")
                case Listen(prompt, expectation):
                    self._listener.expect(prompt, expectation)
                case Emit(event, fields):
                    self.events.append(effect)
                    if event == "heard":
                        self.transcript.append(f"  Heard: {fields['text']}")
        for effect in effects:
            if isinstance(effect, Cue):
                self.send(Reached(effect.number))

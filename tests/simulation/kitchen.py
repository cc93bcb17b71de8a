"""A table that is heard: the host from the microphone's samples to SQLite, with the samples as its clock."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from tests.simulation.driver import play
from tests.simulation.family import Family
from tests.simulation.table import Table
from tests.simulation.voices import RATE, silence, speak
from voicehost.audio.samples import Samples
from voicehost.decks.builtin import builtin_deck
from voicehost.dialogue.turn import THINKING_PAUSE
from voicehost.games.catalogue import CARD_KINDS, replay_unfinished
from voicehost.hearing import vosk, whisper
from voicehost.hearing.endpointing import Listener
from voicehost.protocol.effects import Effect, Listen, Save, Say
from voicehost.store.store import Store

_BLOCK = RATE // 10
_WAIT_SECS = THINKING_PAUSE + 0.6


class Kitchen(Table):
    def __init__(
        self, model: Path | None, home: Path, seed: int, voice: Callable[[Say], object] = id, **start: Any
    ) -> None:
        self._voice = voice
        self._store = Store(home, print)
        self._listener = Listener(vosk.load(model))
        self._listener.interpreter.second_pass = whisper.load("base")
        super().__init__(
            memory=self._store.open(replay_unfinished), deck=builtin_deck(CARD_KINDS), seed=seed, **start
        )

    def play(self, family: Family) -> None:
        play(
            self,
            family,
            lambda words: self.feed(
                np.concatenate([silence(0.5), speak(words, family.voice), silence(_WAIT_SECS)])
            ),
        )

    def feed(self, samples: Samples) -> None:
        for start in range(0, len(samples), _BLOCK):
            block = samples[start : start + _BLOCK]
            self.clock.advance_to(self.clock.now + len(block) / RATE)
            for event in self._listener.feed(block):
                self.send(event)

    def _perform(self, effects: list[Effect]) -> None:
        super()._perform(effects)
        self._store.write(effect.entry for effect in effects if isinstance(effect, Save))
        for effect in effects:
            if isinstance(effect, Say):
                self._voice(effect)
            elif isinstance(effect, Listen):
                self._listener.expect(effect.prompt, effect.expectation, effect.earlier)

"""Works out the words of an utterance while it is being spoken."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import numpy as np

from voicehost.audio.samples import Samples
from voicehost.hearing.decision.interpretation import Interpretation, Interpreter
from voicehost.hearing.enhancement import enhanced
from voicehost.hearing.pitch import is_childlike
from voicehost.hearing.vad import frames, level_of
from voicehost.hearing.vosk.grammar import Grammar, Grammars
from voicehost.hearing.vosk.prepared_model import prepared
from voicehost.hearing.vosk.recogniser import Decoder, Hypothesis, Model, Sound
from voicehost.hearing.vosk.vocabulary import Vocabulary
from voicehost.language.expectation import Expectation
from voicehost.language.meaning import Utterance
from voicehost.language.text.sentence import UNKNOWN
from voicehost.models import ModelError

_LOUDNESS = 6000
"""For the loudest frame. The model hears a noisy room far better at this level than at a microphone's."""
_MOST_GAIN = 200
_HISS = 8
"""Drowns the random dither that Kaldi adds, so that the same sound is heard the same way each time."""
_NOISY = 10 ** (-30 / 20)
_LEVEL_KNOWN = frames(1.0)
_LONGEST_COMMAND = frames(3.6)
_LIKELY_SPEECH, _PLAIN_SPEECH = 0.7, 0.8
_SYLLABLE = frames(0.16)
_BRIEF = frames(4)
_USES = 20
"""Of one decoder, which gets quicker with use but also bigger."""


class SecondOpinion(Protocol):
    def read(self, sound: Sound, likely: Sequence[str]) -> list[Hypothesis]: ...


class Recogniser:
    def __init__(self, model_folder: Path) -> None:
        self.second_opinion: SecondOpinion | None = None
        try:
            folder = prepared(model_folder)
            self.model, self.grammars = Model(folder), Grammars(Vocabulary(folder))
        except Exception as error:  # Vosk raises nothing more specific.
            raise ModelError(
                f"{model_folder} is not a whole small US English Vosk model: {error}."
            ) from error


class Search:
    """All that can be made ready for an expectation before anyone speaks."""

    def __init__(self, recogniser: Recogniser, expectation: Expectation) -> None:
        self.recogniser, self.expectation = recogniser, expectation
        self.grammar = recogniser.grammars.wide(expectation)
        self.interpreter = Interpreter(expectation, self.grammar)
        self._spare: Decoder | None = recogniser.model.decoder(self.grammar.phrases)
        self._uses = 0

    def borrow(self) -> Decoder:
        decoder, self._spare = self._spare or self.recogniser.model.decoder(self.grammar.phrases), None
        return decoder

    def give_back(self, decoder: Decoder) -> None:
        self._uses += 1
        self._spare = decoder if self._uses % _USES else None


class Transcription:
    """One utterance. It may go on after `interpret`, and is then decoded afresh."""

    def __init__(self, search: Search, lead_in: list[Samples]) -> None:
        self.frames: list[Samples] = []
        self._search = search
        self._decoder: Decoder | None = None
        self._decoded = 0
        self.detections: list[float] = []
        """The speech detector's probabilities."""
        self._levels: list[float] = []
        self.loudest = _LOUDNESS / _MOST_GAIN
        # Decoding all of a room's talk would cost too much, and only what is short can be a command.
        self._commands_only = search.expectation.overhearing and search.expectation.answer is None
        self.add(lead_in)

    def add(self, more: list[Samples]) -> None:
        self.frames += more
        self._levels += map(level_of, more)
        self.loudest = max(self.loudest, *self._levels[-len(more) :])
        if len(self.frames) >= _LEVEL_KNOWN and not self._commands_only:
            self._catch_up()

    def interpret(self) -> Interpretation:
        if self._commands_only and len(self.frames) > _LONGEST_COMMAND:
            return Interpretation(Utterance(UNKNOWN), complete=False)
        return self._search.interpreter.interpret(self)

    def as_heard(self) -> list[Hypothesis]:
        decoder = self._catch_up()
        self._decoder, self._decoded = None, 0
        return self._finish(decoder)

    def as_enhanced(self) -> list[Hypothesis]:
        decoder = self._search.borrow()
        decoder.accept(enhanced(self._sound()))
        return self._finish(decoder)

    def as_one_of(self, wanted: Counter[str]) -> list[Hypothesis]:
        recogniser = self._search.recogniser
        grammar = recogniser.grammars.narrow(wanted)
        decoder = recogniser.model.decoder(grammar.phrases)
        decoder.accept(self._sound())
        return _restored(decoder.finish(), grammar)

    def as_another_hears_it(self, likely: Sequence[str]) -> list[Hypothesis]:
        other = self._search.recogniser.second_opinion
        return other.read(self._sound(), likely) if other else []

    def is_clear(self) -> bool:
        """Meant for the host, and with no noise to hide its end."""
        return not (self._search.expectation.amid_talk or self.is_noisy())

    def is_likely_speech(self) -> bool:
        return max(self.detections, default=0) > _LIKELY_SPEECH

    def is_plainly_speech(self) -> bool:
        return sum(probability > _PLAIN_SPEECH for probability in self.detections) >= _SYLLABLE

    def is_brief(self) -> bool:
        return len(self.frames) <= _BRIEF

    def is_childs(self) -> bool:
        return self.is_plainly_speech() and is_childlike(self.frames)  # Crockery is high-pitched too.

    def is_noisy(self) -> bool:
        return bool(np.percentile(self._levels, 15) > self.loudest * _NOISY)

    def _finish(self, decoder: Decoder) -> list[Hypothesis]:
        readings = decoder.finish()
        self._search.give_back(decoder)
        return _restored(readings, self._search.grammar)

    def _catch_up(self) -> Decoder:
        self._decoder = self._decoder or self._search.borrow()
        if self._decoded < len(self.frames):
            self._decoder.accept(self._sound(self._decoded))
            self._decoded = len(self.frames)
        return self._decoder

    def _sound(self, start: int = 0) -> Sound:
        samples = np.concatenate(self.frames[start:])
        hiss = np.random.default_rng(start).normal(0, _HISS, len(samples))
        return (samples * (_LOUDNESS / self.loudest) + hiss).astype(np.float32)


def _restored(readings: list[Hypothesis], grammar: Grammar) -> list[Hypothesis]:
    return [Hypothesis(grammar.restore(reading.words), reading.score) for reading in readings]

"""Decodes one utterance while it is being spoken, and again in other ways when the decision asks."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voicehost.audio.samples import Samples
from voicehost.hearing.decision.interpretation import Interpretation, Interpreter
from voicehost.hearing.enhancement import enhanced
from voicehost.hearing.pitch import is_childlike
from voicehost.hearing.recogniser import Decoder, Hypothesis, Recogniser, StreamingRecogniser, Waveform
from voicehost.hearing.vad import frames, level_of
from voicehost.language.expectation import Expectation
from voicehost.language.meaning import Utterance
from voicehost.language.text.sentence import UNKNOWN

_TARGET_LEVEL = 6000
"""RMS of the loudest frame. Vosk hears a noisy room far better at this level than at a microphone's."""
_MOST_GAIN = 200
_DITHER = 8
"""RMS of seeded noise that drowns Kaldi's random dither, so that a sound is always heard the same way."""
_NOISY = 10 ** (-30 / 20)
"""The noise floor, as a share of the loudest frame, above which a room is noisy: an SNR of 30 dB."""
_LEVEL_KNOWN = frames(1.0)
_LONGEST_COMMAND = frames(3.6)
_LIKELY_SPEECH, _PLAIN_SPEECH = 0.7, 0.8
_SYLLABLE = frames(0.16)
_BRIEF = frames(4)


@dataclass
class Passes:
    first: StreamingRecogniser
    second: Recogniser | None = None


class Context:
    """What is prepared for one expectation, and shared by all its utterances."""

    def __init__(self, passes: Passes, expectation: Expectation) -> None:
        self.passes, self.expectation = passes, expectation
        self.search = passes.first.search(expectation)
        self.interpreter = Interpreter(expectation, self.search.bigrams)


class Transcription:
    """One utterance, as the decision's `Evidence`. If it goes on after `interpret`, it is decoded afresh."""

    def __init__(self, context: Context, pre_roll: list[Samples]) -> None:
        self.frames: list[Samples] = []
        self.speech_probabilities: list[float] = []
        self.loudest = _TARGET_LEVEL / _MOST_GAIN
        self._context = context
        self._decoder: Decoder | None = None
        self._decoded = 0
        self._levels: list[float] = []
        # Decoding all of a room's talk would cost too much, and only what is short can be a command.
        self._commands_only = context.expectation.overhearing and context.expectation.answer is None
        self.add(pre_roll)

    def add(self, more: list[Samples]) -> None:
        self.frames += more
        self._levels += map(level_of, more)
        self.loudest = max(self.loudest, *self._levels[-len(more) :])
        if len(self.frames) >= _LEVEL_KNOWN and not self._commands_only:
            self._catch_up()

    def interpret(self) -> Interpretation:
        if self._commands_only and len(self.frames) > _LONGEST_COMMAND:
            return Interpretation(Utterance(UNKNOWN), complete=False)
        return self._context.interpreter.interpret(self)

    def decode(self) -> list[Hypothesis]:
        decoder = self._catch_up()
        self._decoder, self._decoded = None, 0
        return decoder.finish()

    def decode_enhanced(self) -> list[Hypothesis]:
        decoder = self._context.search.decoder()
        decoder.accept(enhanced(self._waveform()))
        return decoder.finish()

    def decode_forced(self, wanted: Counter[str]) -> list[Hypothesis]:
        return self._context.passes.first.recognise(self._waveform(), list(wanted.elements()))

    def decode_second_pass(self, likely: Sequence[str]) -> list[Hypothesis]:
        second = self._context.passes.second
        return second.recognise(self._waveform(), likely) if second else []

    def is_clear(self) -> bool:
        """True if it is meant for the host, and no noise can hide its end."""
        return not (self._context.expectation.amid_talk or self.is_noisy())

    def is_likely_speech(self) -> bool:
        return max(self.speech_probabilities, default=0) > _LIKELY_SPEECH

    def is_plainly_speech(self) -> bool:
        return sum(probability > _PLAIN_SPEECH for probability in self.speech_probabilities) >= _SYLLABLE

    def is_brief(self) -> bool:
        return len(self.frames) <= _BRIEF

    def is_childs(self) -> bool:
        return self.is_plainly_speech() and is_childlike(self.frames)  # Crockery is high-pitched too.

    def is_noisy(self) -> bool:
        return bool(np.percentile(self._levels, 15) > self.loudest * _NOISY)

    def _catch_up(self) -> Decoder:
        self._decoder = self._decoder or self._context.search.decoder()
        if self._decoded < len(self.frames):
            self._decoder.accept(self._waveform(self._decoded))
            self._decoded = len(self.frames)
        return self._decoder

    def _waveform(self, start: int = 0) -> Waveform:
        samples = np.concatenate(self.frames[start:])
        dither = np.random.default_rng(start).normal(0, _DITHER, len(samples))
        return (samples * (_TARGET_LEVEL / self.loudest) + dither).astype(np.float32)

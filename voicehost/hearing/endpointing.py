"""Endpointing: finds where each utterance begins and ends, and has it transcribed."""

from collections import deque

import numpy as np

from voicehost.audio.samples import Samples
from voicehost.hearing.decision.interpretation import Interpretation
from voicehost.hearing.recogniser import Recogniser, StreamingRecogniser
from voicehost.hearing.transcription import Context, Passes, Transcription
from voicehost.hearing.vad import FRAME, VoiceActivityDetector, frames, is_tone, level_of
from voicehost.language.expectation import Expectation
from voicehost.language.meaning import Utterance
from voicehost.language.text.sentence import UNKNOWN
from voicehost.protocol.events import Heard, SpeechBegan

_WEAK_ONSET, _STRONG_ONSET = 0.25, 0.5  # VAD probabilities. An onset is two weak frames, or one strong.
_SILENCE_RATIO = 10 ** (-35 / 20)  # To the loudest frame. The VAD is a few frames slow to notice silence.
_PRE_ROLL = frames(0.5)  # The VAD can fire a whole soft syllable late.
_HANGOVER = frames(0.22)  # Ends an utterance that makes sense.
_EARLY_DECODE = frames(0.16)  # The pause after which a clear reply is decoded, during the hangover.
_LONG_HANGOVER = frames(0.45)  # Ends one that doesn't make sense yet.
_MAX_RESTART = _PRE_ROLL + frames(1.0)
_MAX_REDECODE = frames(5)  # Only so much is worth decoding again when more follows a pause.
_SOFT_LIMIT = frames(8)  # From here on, any dip in the talk ends the utterance.
_HARD_LIMIT = frames(12)


class _Segment:
    """An utterance under way."""

    def __init__(self, prompt: int, transcription: Transcription, probability: float) -> None:
        self.prompt, self.transcription = prompt, transcription
        self.pause: list[Samples] = []
        self._pending: list[Samples] = []  # Frames since it was interpreted, in case it goes on.
        transcription.speech_probabilities.append(probability)
        self._interim: Interpretation | None = None

    def add(self, frame: Samples, probability: float) -> Utterance | None:
        """Returns the utterance once it is over."""
        self.transcription.speech_probabilities.append(probability)
        # Against the peak, because noise keeps the VAD half convinced long after clear speech.
        peak = max(self.transcription.speech_probabilities)
        if probability < 0.6 * peak or level_of(frame) < self.transcription.loudest * _SILENCE_RATIO:
            self.pause.append(frame)
        else:
            self.pause, self._interim = [], None
        self._pending.append(frame)
        if not self._interim:
            self.transcription.add(self._pending)
            self._pending = []
            if self._is_time_to_interpret():
                self._interim = self.transcription.interpret()
        return self._utterance(self._interim) if self._interim and self._is_over(self._interim) else None

    def _is_time_to_interpret(self) -> bool:
        length, pause = len(self.transcription.frames), len(self.pause)
        if length >= _SOFT_LIMIT:
            return pause > 0 or length >= _HARD_LIMIT
        return pause >= _HANGOVER or (
            pause == _EARLY_DECODE and length <= _MAX_REDECODE and self.transcription.is_clear()
        )

    def _is_over(self, heard: Interpretation) -> bool:
        if len(self.transcription.frames) > _MAX_REDECODE:
            return True
        return len(self.pause) >= (_HANGOVER if heard.complete else _LONG_HANGOVER)

    def _utterance(self, heard: Interpretation) -> Utterance:
        """Returns the utterance, as `UNKNOWN` if plain speech gave no word, so the host asks again."""
        is_missed = not heard.utterance.text and self.transcription.is_plainly_speech()
        return Utterance(UNKNOWN) if is_missed else heard.utterance


class Listener:
    """Turns samples, its only clock, into one `Heard` for each `SpeechBegan`. Single-threaded."""

    def __init__(self, recogniser: StreamingRecogniser) -> None:
        self._passes = Passes(recogniser)
        self._vad = VoiceActivityDetector()
        self._prompt = 0
        self._context: Context | None = None
        self._leftover = np.zeros(0, np.int16)
        self._pre_roll: deque[Samples] = deque(maxlen=_PRE_ROLL)
        self._segment: _Segment | None = None
        self._armed, self._weak_run = True, 0

    @property
    def in_speech(self) -> bool:
        return self._segment is not None

    @property
    def in_pause(self) -> bool:
        """True if an utterance has paused, so that any frame may be its last."""
        return self._segment is not None and bool(self._segment.pause)

    def set_second_pass(self, recogniser: Recogniser | None) -> None:
        self._passes.second = recogniser

    def expect(self, prompt: int, expectation: Expectation | None) -> None:
        """Listens for this from the next utterance on; with None, for nothing."""
        self._prompt = prompt
        if expectation is None:
            self._context = None
        elif self._context is None or self._context.expectation != expectation:
            self._context = Context(self._passes, expectation)
            segment = self._segment
            if segment and segment.prompt == prompt and len(segment.transcription.frames) <= _MAX_RESTART:
                self._segment = _Segment(
                    prompt, Transcription(self._context, segment.transcription.frames), 1.0
                )

    def feed(self, samples: Samples) -> list[SpeechBegan | Heard]:
        """Takes any number of mono samples at 16 kHz."""
        samples = np.concatenate([self._leftover, samples])
        whole = len(samples) - len(samples) % FRAME
        self._leftover = samples[whole:].copy()
        return [event for frame in samples[:whole].reshape(-1, FRAME) if (event := self._process(frame))]

    def interrupt(self) -> list[Heard]:
        """Drops the utterance under way and its pre-roll, after a gap in the sound."""
        segment, self._segment = self._segment, None
        self._leftover = self._leftover[:0]
        self._pre_roll.clear()
        self._vad.reset()
        self._armed, self._weak_run = True, 0
        return [Heard(segment.prompt, Utterance(""))] if segment else []

    def _process(self, frame: Samples) -> SpeechBegan | Heard | None:
        probability = self._vad.probability(frame)
        segment = self._segment
        if segment is None:
            return self._detect_onset(frame, probability)
        utterance = segment.add(frame, probability)
        if utterance is None:
            return None
        self._segment, self._armed = None, False
        # Only the pause may lead into the next utterance, or the last word would be heard twice.
        self._pre_roll = deque(segment.pause, _PRE_ROLL)
        return Heard(segment.prompt, utterance)

    def _detect_onset(self, frame: Samples, probability: float) -> SpeechBegan | None:
        self._pre_roll.append(frame)
        # The echo of the last utterance must die away before a faint sound can begin another.
        self._armed |= probability < _WEAK_ONSET
        self._weak_run = self._weak_run + 1 if self._armed and probability >= _WEAK_ONSET else 0
        if self._context is None or (probability < _STRONG_ONSET and self._weak_run < 2):
            return None
        pre_roll = list(self._pre_roll)
        if any(map(is_tone, pre_roll[-3:] if probability >= _STRONG_ONSET else pre_roll)):
            return None
        self._segment = _Segment(self._prompt, Transcription(self._context, pre_roll), probability)
        return SpeechBegan(self._prompt)

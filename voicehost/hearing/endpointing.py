"""Turns the microphone's samples into utterances: where each begins and ends, and what was said."""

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

_FAINT, _CLEAR = 0.25, 0.5
"""The detector's probability begins an utterance after two faint frames, or one clear."""
_SILENT = 10 ** (-35 / 20)
"""Against the loudest frame. The detector is a few frames slow to notice a silence."""
_LEAD_IN = frames(0.5)
"""Kept from before the detector fires, which can be a whole soft syllable late."""
_PAUSE = frames(0.22)
"""Ends an utterance that makes sense."""
_HEAD_START = frames(0.16)
"""A clear reply is worked out from here, while the rest of the pause goes by."""
_HESITATION = frames(0.45)
"""Ends an utterance that doesn't make sense yet."""
_JUST_BEGUN = _LEAD_IN + frames(1.0)
_SHORT = frames(5)
"""Only so much is worth decoding again when more follows a pause."""
_LONG = frames(8)
"""From here on, any dip in the talk ends the utterance."""
_LONGEST = frames(12)


class _Speech:
    """An utterance under way."""

    def __init__(self, prompt: int, transcription: Transcription, probability: float) -> None:
        self.prompt, self.transcription = prompt, transcription
        self.pause: list[Samples] = []
        self._unheard: list[Samples] = []
        """What came after it was interpreted, in case it goes on."""
        transcription.speech_probabilities.append(probability)
        self._so_far: Interpretation | None = None

    def add(self, frame: Samples, probability: float) -> Utterance | None:
        """Returns the utterance once it is over."""
        self.transcription.speech_probabilities.append(probability)
        # Against the peak, because noise keeps the detector half convinced long after clear speech.
        peak = max(self.transcription.speech_probabilities)
        if probability < 0.6 * peak or level_of(frame) < self.transcription.loudest * _SILENT:
            self.pause.append(frame)
        else:
            self.pause, self._so_far = [], None
        self._unheard.append(frame)
        if not self._so_far:
            self.transcription.add(self._unheard)
            self._unheard = []
            if self._is_time_to_interpret():
                self._so_far = self.transcription.interpret()
        return self._utterance(self._so_far) if self._so_far and self._is_over(self._so_far) else None

    def _is_time_to_interpret(self) -> bool:
        length, pause = len(self.transcription.frames), len(self.pause)
        if length >= _LONG:
            return pause > 0 or length >= _LONGEST
        return pause >= _PAUSE or (
            pause == _HEAD_START and length <= _SHORT and self.transcription.is_clear()
        )

    def _is_over(self, heard: Interpretation) -> bool:
        if len(self.transcription.frames) > _SHORT:
            return True
        return len(self.pause) >= (_PAUSE if heard.complete else _HESITATION)

    def _utterance(self, heard: Interpretation) -> Utterance:
        """Plain speech in which no word was found is still speech, and the player should be asked again."""
        is_missed = not heard.utterance.text and self.transcription.is_plainly_speech()
        return Utterance(UNKNOWN) if is_missed else heard.utterance


class Listener:
    """Single-threaded, and its only clock is the samples fed. Each `SpeechBegan` gets exactly one `Heard`."""

    def __init__(self, recogniser: StreamingRecogniser) -> None:
        self._passes = Passes(recogniser)
        self._detector = VoiceActivityDetector()
        self._prompt = 0
        self._context: Context | None = None
        self._leftover = np.zeros(0, np.int16)
        self._lead_in: deque[Samples] = deque(maxlen=_LEAD_IN)
        self._speech: _Speech | None = None
        self._armed, self._faint = True, 0

    @property
    def in_speech(self) -> bool:
        return self._speech is not None

    @property
    def near_end(self) -> bool:
        """An utterance has paused, so any frame now may be its last."""
        return self._speech is not None and bool(self._speech.pause)

    def set_second_pass(self, recogniser: Recogniser | None) -> None:
        self._passes.second = recogniser

    def expect(self, prompt: int, expectation: Expectation | None) -> None:
        """Listens for this from the next utterance on; with None, for nothing."""
        self._prompt = prompt
        if expectation is None:
            self._context = None
        elif self._context is None or self._context.expectation != expectation:
            self._context = Context(self._passes, expectation)
            speech = self._speech
            if speech and speech.prompt == prompt and len(speech.transcription.frames) <= _JUST_BEGUN:
                self._speech = _Speech(prompt, Transcription(self._context, speech.transcription.frames), 1.0)

    def feed(self, samples: Samples) -> list[SpeechBegan | Heard]:
        """Takes any number of mono samples at 16 kHz."""
        samples = np.concatenate([self._leftover, samples])
        whole = len(samples) - len(samples) % FRAME
        self._leftover = samples[whole:].copy()
        return [event for frame in samples[:whole].reshape(-1, FRAME) if (event := self._hear(frame))]

    def interrupt(self) -> list[Heard]:
        """There is a gap in the sound: drops the utterance under way, and all that led up to it."""
        speech, self._speech = self._speech, None
        self._leftover = self._leftover[:0]
        self._lead_in.clear()
        self._detector.reset()
        self._armed, self._faint = True, 0
        return [Heard(speech.prompt, Utterance(""))] if speech else []

    def _hear(self, frame: Samples) -> SpeechBegan | Heard | None:
        probability = self._detector.probability(frame)
        speech = self._speech
        if speech is None:
            return self._await_speech(frame, probability)
        utterance = speech.add(frame, probability)
        if utterance is None:
            return None
        self._speech, self._armed = None, False
        # Only the pause may lead into the next utterance, or the last word would be heard twice.
        self._lead_in = deque(speech.pause, _LEAD_IN)
        return Heard(speech.prompt, utterance)

    def _await_speech(self, frame: Samples, probability: float) -> SpeechBegan | None:
        self._lead_in.append(frame)
        # The echo of the last utterance must die away before a faint sound can begin another.
        self._armed |= probability < _FAINT
        self._faint = self._faint + 1 if self._armed and probability >= _FAINT else 0
        if self._context is None or (probability < _CLEAR and self._faint < 2):
            return None
        lead_in = list(self._lead_in)
        if any(map(is_tone, lead_in[-3:] if probability >= _CLEAR else lead_in)):
            return None
        self._speech = _Speech(self._prompt, Transcription(self._context, lead_in), probability)
        return SpeechBegan(self._prompt)

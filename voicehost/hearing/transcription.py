"""The first pass: decodes one utterance while it is being spoken, and again in other ways if in doubt."""

import math
from dataclasses import replace

import numpy as np

from voicehost.audio.samples import RATE, Samples
from voicehost.hearing.decision.candidates import Kind, Parser
from voicehost.hearing.enhancement import enhanced
from voicehost.hearing.evidence import Acoustics, Evidence
from voicehost.hearing.foreground import Foreground
from voicehost.hearing.pitch import is_childlike
from voicehost.hearing.recogniser import Decoder, Hypothesis, StreamingRecogniser, Waveform, bigrams_in
from voicehost.hearing.vad import FRAME, frames, level_of
from voicehost.language.expectation import Expectation
from voicehost.language.meaning import Meaning
from voicehost.language.phrase_weights import with_answers
from voicehost.language.text.sentence import UNKNOWN

_TARGET_LEVEL = 6000
"""RMS of the loudest frame. Vosk hears a noisy room far better at this level than at a microphone's."""
_MOST_GAIN = 200
_DITHER = 8
"""RMS of seeded noise that drowns Kaldi's random dither, so that a sound is always heard the same way."""
_NOISY_BELOW_DB = 30
_PLAIN_SPEECH = 0.8
_LEVEL_KNOWN = frames(1.0)

# These only save time, by leaving undecoded what could hardly change the decision.
_LONGEST_COMMAND, _LONGEST_DECODED_AGAIN = frames(3.6), frames(4)
_LONGEST_START, _OPENING = frames(6), frames(2)  # "Start Eggheads with…" is known by how it begins.
_BEYOND_DOUBT = 0.8

Frame = tuple[Samples, float]
"""Samples, with the VAD's probability of speech."""


class Context:
    """What is prepared for one expectation, and shared by all its utterances."""

    def __init__(self, recogniser: StreamingRecogniser, expectation: Expectation) -> None:
        self.recogniser, self.expectation = recogniser, expectation
        self.search = recogniser.search(expectation)
        self.earlier: Meaning | None = None


class Transcription:
    """One utterance's sound. If it goes on after `evidence`, it is decoded afresh."""

    def __init__(self, context: Context, opening: list[Frame]) -> None:
        self.context = context
        self.frames: list[Frame] = []
        self.levels: list[float] = []
        self.loudest = _TARGET_LEVEL / _MOST_GAIN
        self._decoder: Decoder | None = None
        self._decoded = 0
        # Decoding all of a room's talk would cost too much, and only what is short can be a command.
        self.commands_only = context.expectation.overhearing and context.expectation.answer is None
        self.add(opening)

    def add(self, more: list[Frame]) -> None:
        self.frames += more
        self.levels += [level_of(samples) for samples, _ in more]
        self.loudest = max(self.loudest, *self.levels[-len(more) :])
        if len(self.frames) >= _LEVEL_KNOWN and not self.commands_only:
            self._catch_up()

    @property
    def is_noisy(self) -> bool:
        return self._snr_db() < _NOISY_BELOW_DB

    def evidence(self, parser: Parser) -> Evidence:
        waveform = self._waveform()
        evidence = Evidence(waveform, self._acoustics(), (self._decode(),))
        if len(self.frames) <= _LONGEST_DECODED_AGAIN and _is_in_doubt(evidence, parser):
            if self.is_noisy:
                decoder = self.context.search.decoder()
                decoder.accept(enhanced(waveform))
                evidence = replace(evidence, n_bests=(*evidence.n_bests, decoder.finish()))
            if parser.asked:
                wanted = with_answers(tuple(evidence.first_text.split()), parser.asked)
                forced = self.context.recogniser.recognise(waveform, list(wanted.elements()))
                evidence = replace(evidence, forced=tuple(forced))
        expected = self.context.search.bigrams
        usual = (text for text in evidence.posteriors if expected.issuperset(bigrams_in(text.split())))
        return replace(evidence, usual=frozenset(usual))

    def evidence_of(self, foreground: Foreground, parser: Parser) -> Evidence:
        """Returns the evidence for one stretch of the sound, heard on its own."""
        evidence = Transcription(self.context, self.frames[foreground.frames]).evidence(parser)
        after = (len(self.frames) - foreground.frames.stop) * FRAME / RATE
        acoustics = replace(evidence.acoustics, prominence_db=foreground.prominence_db, talk_after_secs=after)
        return replace(evidence, acoustics=acoustics)

    def _decode(self) -> list[Hypothesis]:
        if self.commands_only and len(self.frames) > _LONGEST_START:
            return [Hypothesis((UNKNOWN,), 0)]
        if self.commands_only and len(self.frames) > _LONGEST_COMMAND:
            opening = Transcription(self.context, self.frames[:_OPENING])._decode()
            return [replace(one, words=(*one.words, UNKNOWN, UNKNOWN)) for one in opening]
        decoder = self._catch_up()
        self._decoder, self._decoded = None, 0
        return decoder.finish()

    def _acoustics(self) -> Acoustics:
        probabilities = [probability for _, probability in self.frames]
        speech = [samples for samples, probability in self.frames if probability > _PLAIN_SPEECH]
        childlike = bool(speech) and is_childlike(speech)  # Crockery is high-pitched too.
        return Acoustics(len(speech) * FRAME / RATE, max(probabilities), self._snr_db(), childlike)

    def _snr_db(self) -> float:
        return 20 * math.log10(self.loudest / (np.percentile(self.levels, 15) + 0.1))

    def _catch_up(self) -> Decoder:
        self._decoder = self._decoder or self.context.search.decoder()
        if self._decoded < len(self.frames):
            self._decoder.accept(self._waveform(self._decoded))
            self._decoded = len(self.frames)
        return self._decoder

    def _waveform(self, start: int = 0) -> Waveform:
        samples = np.concatenate([samples for samples, _ in self.frames[start:]])
        dither = np.random.default_rng(start).normal(0, _DITHER, len(samples))
        return (samples * (_TARGET_LEVEL / self.loudest) + dither).astype(np.float32)


def _is_in_doubt(evidence: Evidence, parser: Parser) -> bool:
    """True unless one reply stands out, or the room is talking and nothing in it sounds like a reply."""
    keys = {text: parser.key(text) for text in evidence.posteriors}
    if parser.expectation.amid_talk and all(kind in (Kind.TALK, Kind.LEANING) for kind, _ in keys.values()):
        return False
    best = keys[evidence.first_text]
    mass = sum(posterior for text, posterior in evidence.posteriors.items() if keys[text] == best)
    return mass < _BEYOND_DOUBT or best[0] in (Kind.WRONG, Kind.PARTIAL, Kind.UNCLEAR, Kind.TALK)

"""Two obvious ways to hear an answer. Both are told where the speech begins and ends, for nothing."""

import json
from pathlib import Path

import vosk
from rapidfuzz import fuzz

from scripts.bench.hearing.clips import speech_span
from voicehost.audio.samples import RATE, Samples
from voicehost.commands.hear.replay import Response
from voicehost.language.expectation import Choice, OpenAnswer
from voicehost.language.meaning import Answered, Meaning, Picked, Said, Unclear
from voicehost.language.text.phrases import START
from voicehost.language.text.spoken import spoken_words

Question = Choice | OpenAnswer | None
_MATCH = 80
_MARGIN = RATE // 4
_STARTS = [f"{verb} {game}" for verb in ("start", "play") for game in ("eggheads", "ego")]


class OpenVocabulary:
    """Vosk with its whole vocabulary, then RapidFuzz."""

    def __init__(self, model_folder: Path) -> None:
        vosk.SetLogLevel(-2)
        self._model = vosk.Model(str(model_folder))
        self._kaldi = vosk.KaldiRecognizer(self._model, RATE)
        self._transcripts: dict[int, str] = {}

    def __call__(self, asked: Question, samples: Samples) -> Response:
        key = hash(samples.tobytes())
        if key not in self._transcripts:
            self._transcripts[key] = _transcribe(self._kaldi, samples)
        return _respond(asked, self._transcripts[key])


class PlainGrammar:
    """Vosk with a grammar of the expected phrases and [unk]."""

    def __init__(self, model_folder: Path) -> None:
        vosk.SetLogLevel(-2)
        self._model = vosk.Model(str(model_folder))

    def __call__(self, asked: Question, samples: Samples) -> Response:
        phrases = [*_targets(asked), "[unk]"]
        phrases += ["a", "b", "c"] * isinstance(asked, Choice) + ["final answer"] * bool(
            asked and asked.lock_in
        )
        kaldi = vosk.KaldiRecognizer(self._model, RATE, json.dumps(phrases, ensure_ascii=False))
        return _respond(asked, _transcribe(kaldi, samples))


def _transcribe(kaldi: vosk.KaldiRecognizer, samples: Samples) -> str:
    span = speech_span(samples)
    kaldi.AcceptWaveform(samples[max(0, span.start - _MARGIN) : span.stop + _MARGIN].tobytes())
    return str(json.loads(kaldi.FinalResult())["text"])


def _targets(asked: Question) -> list[str]:
    if asked is None:
        return _STARTS
    return [
        " ".join(spoken_words(t)) for t in (asked.options if isinstance(asked, Choice) else [asked.answer])
    ]


def _respond(asked: Question, text: str) -> Response:
    return Response(text, _meaning(asked, text), None)


def _meaning(asked: Question, text: str) -> Meaning | None:
    if not text or (asked and asked.lock_in and "final answer" not in text):
        return None
    scores = [_score(target, text) for target in _targets(asked)]
    best, found = scores.index(max(scores)), max(scores) >= _MATCH
    if asked is None:
        return Said(START + _STARTS[best].split()[1]) if found else None
    if isinstance(asked, OpenAnswer):
        return Answered(text, found)
    if found:
        return Picked(best)
    return Picked("abc".index(text)) if text in ("a", "b", "c") else Unclear()


def _score(target: str, text: str) -> float:
    """How well the best run of whole words matches."""
    words, longest = text.split(), len(target.split()) + 1
    runs = (words[at : at + size] for at in range(len(words)) for size in range(1, longest + 1))
    return max(fuzz.ratio(target, " ".join(run)) for run in runs)

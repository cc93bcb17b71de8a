"""Plays one case to the live game's listener and turn-taking, on a clock made of samples."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from voicehost.audio.samples import RATE, Samples
from voicehost.commands.hear.single_prompt import Trial
from voicehost.dialogue.turn import Outcome
from voicehost.hearing.endpointing import Listener
from voicehost.hearing.vad import FRAME
from voicehost.language.expectation import Choice, OpenAnswer
from voicehost.language.meaning import Answered, Picked, Probably, Said
from voicehost.language.text.phrases import START
from voicehost.protocol.events import Heard, TimePassed, Typed

_SILENCE = np.zeros(FRAME, np.int16)
_LONGEST_WAIT = 15 * RATE // FRAME


@dataclass(frozen=True)
class Response:
    heard: str
    meaning: Outcome | None
    """What the host acted on, or None if it stayed silent."""
    at: float | None

    def fields(self) -> dict[str, Any]:
        return {"heard": self.heard, **_action(self.meaning), "at": self.at and round(self.at, 3)}


def _action(meaning: Outcome | None) -> dict[str, Any]:
    match meaning:
        case None:
            return {"action": "none"}
        case Picked(option):
            return {"action": "answer", "option": option}
        case Answered(correct=correct):
            return {"action": "answer", "correct": correct}
        case Probably():
            return {"action": "confirm"}
        case Said(intent) if intent.startswith(START):
            return {"action": "start", "game": intent.removeprefix(START)}
        case Said(intent):
            return {"action": "command", "command": intent}
    return {"action": "reask"}


def respond_to_text(asked: Choice | OpenAnswer | None, text: str) -> Response:
    trial = Trial(asked)
    trial.step(Typed(text), 0.0)
    if trial.outcome is None and trial.deadline is not None:
        trial.step(TimePassed(), trial.deadline)
    return Response(text, trial.outcome, None if trial.outcome is None else 0.0)


def respond_to_sound(
    asked: Choice | OpenAnswer | None, sound: Iterable[Samples], listener: Listener
) -> Response:
    trial = Trial(asked)
    listener.interrupt()
    listener.expect(trial.prompt, trial.expectation)
    heard: list[str] = []
    fed = 0

    def settling(_: Samples) -> bool:
        return listener.in_speech or trial.deadline is not None

    # A live room doesn't end with the recording. The first frames are for speech that ran to its very end.
    silence = itertools.chain([_SILENCE] * 4, itertools.takewhile(settling, [_SILENCE] * _LONGEST_WAIT))
    for frame in itertools.chain(_frames(sound), silence):
        fed += len(frame)
        if trial.deadline is not None and fed / RATE >= trial.deadline:
            trial.step(TimePassed(), trial.deadline)
        for event in listener.feed(frame) if trial.outcome is None else ():
            if isinstance(event, Heard) and event.utterance.text:
                heard.append(event.utterance.text)
            trial.step(event, fed / RATE)
        if trial.outcome is not None:
            break
    return Response(" ".join(heard), trial.outcome, trial.responded_at)


def _frames(sound: Iterable[Samples]) -> Iterator[Samples]:
    rest = _SILENCE[:0]
    for block in sound:
        *whole, rest = np.split(
            np.concatenate([rest, block]), range(FRAME, len(rest) + len(block) + 1, FRAME)
        )
        yield from whole
    yield rest

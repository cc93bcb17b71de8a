"""Plays speech, chimes and silences in order, and reports the cues among them."""

import threading
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from dataclasses import dataclass
from itertools import count

import numpy as np

from voicehost.audio.devices.streams import Speaker
from voicehost.audio.faults import Faults
from voicehost.audio.samples import FULL_SCALE, Clip, Samples, to_samples
from voicehost.audio.voice.chimes import chime
from voicehost.audio.voice.renderer import Renderer, pieces
from voicehost.protocol.effects import Chime
from voicehost.protocol.events import Event, Reached

MAX_STEPS = 3
DB_PER_STEP = 3.0
SPEED_PER_STEP = 1.09
SENTENCE_GAP_SECS = 0.28
CLAUSE_GAP_SECS = 0.12


@dataclass(frozen=True)
class _Sound:
    clip: Future[Clip | None]
    gain: float = 1.0
    speech: bool = False
    gap: float = 0.0  # Seconds of silence after it, if more speech follows.


class PlaybackQueue:
    def __init__(
        self,
        post: Callable[[Event], None],
        renderer: Renderer,
        faults: Faults,
        speaker: str | None,
        on_played: Callable[[Samples, bool], None],
    ) -> None:
        self.speaker = Speaker(speaker, faults, on_played=on_played, on_mark=self._reach, on_lost=self.hush)
        self._post = post
        self._renderer = renderer
        self._queue: deque[_Sound | Reached] = deque()
        self._marked: deque[tuple[int, Reached]] = deque()  # Cues that the speaker has yet to reach.
        self._marks = count()
        self._gain = self._speed = 1.0
        self._gap = 0.0
        self._lock = threading.RLock()

    def set_voice(self, volume: int, pace: int) -> None:
        """Sets volume and pace, in steps from -3 to 3, for what is queued from now on."""
        volume, pace = (max(-MAX_STEPS, min(MAX_STEPS, step)) for step in (volume, pace))
        self._gain = 10 ** (volume * DB_PER_STEP / 20)
        self._speed = SPEED_PER_STEP**pace

    def say(self, text: str) -> None:
        """Queues text that is already in spoken form."""
        if not self.speaker.opened:
            return
        for piece in pieces(text):
            gap = (SENTENCE_GAP_SECS if piece[-1] in ".!?…" else CLAUSE_GAP_SECS) / self._speed
            self._add(_Sound(self._renderer.request(piece, self._speed), self._gain, speech=True, gap=gap))

    def prepare(self, texts: Iterable[str]) -> None:
        """Renders texts ahead of need, when the voice is idle."""
        self._renderer.prepare(texts, self._speed)

    def play(self, sound: Chime) -> None:
        self._add(_Sound(_resolved(chime(sound)), self._gain))

    def rest(self, seconds: float) -> None:
        rate = 8000
        self._add(_Sound(_resolved(Clip(np.zeros(max(0, round(seconds * rate)), np.int16), rate))))

    def cue(self, number: int) -> None:
        """Posts `Reached`, always and in order, once all now queued has been played or dropped."""
        with self._lock:
            self._queue.append(Reached(number))
            self._advance()

    def hush(self) -> None:
        with self._lock:
            dropped = [*(cue for _, cue in self._marked), *self._queue]
            self._marked.clear()
            self._queue.clear()
            self._gap = 0.0
            self.speaker.hush()
            for item in dropped:
                if isinstance(item, Reached):
                    self._post(item)
                else:
                    item.clip.cancel()

    def _add(self, sound: _Sound) -> None:
        with self._lock:
            self._queue.append(sound)
        sound.clip.add_done_callback(lambda _: self._advance())

    def _advance(self) -> None:
        """Hands the speaker whatever is ready at the head of the queue."""
        with self._lock:
            while self._queue and (isinstance(head := self._queue[0], Reached) or head.clip.done()):
                self._queue.popleft()
                if isinstance(head, Reached):
                    self._mark(head)
                else:
                    self._play(head)

    def _mark(self, cue: Reached) -> None:
        mark = next(self._marks)
        self._marked.append((mark, cue))
        if self.speaker.opened:
            self.speaker.mark(mark)
        else:
            self._reach(mark)

    def _reach(self, mark: int) -> None:
        with self._lock:
            while self._marked and self._marked[0][0] <= mark:
                self._post(self._marked.popleft()[1])

    def _play(self, sound: _Sound) -> None:
        clip, opened = sound.clip.result(), self.speaker.opened
        if not clip or not opened:
            return
        if sound.speech:
            self.speaker.pause(self._gap)
        self.speaker.play(amplified(clip.at(opened.rate), sound.gain), speech=sound.speech)
        self._gap = sound.gap


def _resolved(clip: Clip) -> Future[Clip | None]:
    future: Future[Clip | None] = Future()
    future.set_result(clip)
    return future


def amplified(samples: Samples, gain: float) -> Samples:
    """Applies gain, leaving headroom for the louder steps and soft-clipping peaks."""
    headroom = 0.6
    return to_samples(np.tanh(samples * np.float32(headroom * gain / FULL_SCALE)) * FULL_SCALE)

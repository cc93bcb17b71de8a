"""Everything the host sounds, in order: speech, short sounds, silences, and the cues among them."""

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

MOST_STEPS = 3
DECIBELS_A_STEP = 3.0
SPEED_A_STEP = 1.09
SENTENCE_GAP = 0.28
CLAUSE_GAP = 0.12


@dataclass(frozen=True)
class _Noise:
    clip: Future[Clip | None]
    gain: float = 1.0
    speech: bool = False
    gap: float = 0.0
    """The silence owed after it, if more speech follows."""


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
        self._queue: deque[_Noise | Reached] = deque()
        self._marked: deque[tuple[int, Reached]] = deque()  # Cues that the speaker has yet to reach.
        self._marks = count()
        self._gain = self._speed = 1.0
        self._gap = 0.0
        self._lock = threading.RLock()

    def set_voice(self, volume: int, pace: int) -> None:
        volume, pace = (max(-MOST_STEPS, min(MOST_STEPS, step)) for step in (volume, pace))
        self._gain = 10 ** (volume * DECIBELS_A_STEP / 20)
        self._speed = SPEED_A_STEP**pace

    def say(self, text: str) -> None:
        if not self.speaker.opened:
            return
        for piece in pieces(text):
            gap = (SENTENCE_GAP if piece[-1] in ".!?…" else CLAUSE_GAP) / self._speed
            self._add(_Noise(self._renderer.request(piece, self._speed), self._gain, speech=True, gap=gap))

    def prepare(self, texts: Iterable[str]) -> None:
        self._renderer.prepare(texts, self._speed)

    def play(self, sound: Chime) -> None:
        self._add(_Noise(_ready(chime(sound)), self._gain))

    def rest(self, seconds: float) -> None:
        rate = 8000
        self._add(_Noise(_ready(Clip(np.zeros(max(0, round(seconds * rate)), np.int16), rate))))

    def cue(self, number: int) -> None:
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

    def _add(self, noise: _Noise) -> None:
        with self._lock:
            self._queue.append(noise)
        noise.clip.add_done_callback(lambda _: self._advance())

    def _advance(self) -> None:
        """Hands the speaker whatever is ready at the head of the queue."""
        with self._lock:
            while self._queue and (isinstance(head := self._queue[0], Reached) or head.clip.done()):
                self._queue.popleft()
                if isinstance(head, Reached):
                    self._mark(head)
                else:
                    self._sound(head)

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

    def _sound(self, noise: _Noise) -> None:
        clip, opened = noise.clip.result(), self.speaker.opened
        if not clip or not opened:
            return
        if noise.speech:
            self.speaker.pause(self._gap)
        self.speaker.play(amplified(clip.at(opened.rate), noise.gain), speech=noise.speech)
        self._gap = noise.gap


def _ready(clip: Clip) -> Future[Clip | None]:
    future: Future[Clip | None] = Future()
    future.set_result(clip)
    return future


def amplified(samples: Samples, gain: float) -> Samples:
    """The default volume leaves room for the louder steps, and the rare peak is rounded off."""
    headroom = 0.6
    return to_samples(np.tanh(samples * np.float32(headroom * gain / FULL_SCALE)) * FULL_SCALE)

"""Plays and records through the same devices, opened the same way, as in a game."""

import time
from collections.abc import Callable, Iterator
from queue import Empty, SimpleQueue

import numpy as np

from voicehost.audio.devices.streams import Microphone, Speaker
from voicehost.audio.echo.guard import EchoGuard
from voicehost.audio.faults import Faults
from voicehost.audio.samples import Clip, Samples
from voicehost.audio.voice.playback import amplified


class LoopbackTest:
    def __init__(self, microphone: str | None, speaker: str | None) -> None:
        self.guard = EchoGuard()
        # Both streams share one queue, to reach the guard in order and on the caller's thread.
        self._arrivals: SimpleQueue[Callable[[], Samples | None]] = SimpleQueue()
        faults = Faults(lambda _: None, lambda _: None)
        self.microphone = Microphone(
            microphone,
            faults,
            on_samples=lambda samples, _: self._arrivals.put(lambda: self._capture(samples)),
            on_lost=lambda: None,
        )
        self.speaker = Speaker(
            speaker,
            faults,
            on_played=lambda *block: self._arrivals.put(lambda: self.guard.played(*block)),
            on_mark=lambda _: self._arrivals.put(self._finish),
            on_lost=lambda: self._arrivals.put(self._finish),
        )
        self._playing = False

    def open(self) -> None:
        for device in (self.microphone, self.speaker):
            device.start()
            device.tried.wait()

    def close(self) -> None:
        self.microphone.close()
        self.speaker.close()

    def play(self, clip: Clip) -> Samples:
        """Plays a clip to its end, and returns what the microphone picked up meanwhile."""
        self._drain()
        if opened := self.speaker.opened:
            self._playing = True
            self.speaker.play(amplified(clip.at(opened.rate), 1.0), speech=True)
            self.speaker.mark(0)
        heard = self._blocks(lambda: self._playing and bool(self.speaker.opened))
        return np.concatenate([np.zeros(0, np.int16), *heard])

    def record(self, seconds: float) -> Iterator[Samples]:
        self._drain()
        end = time.monotonic() + seconds
        return self._blocks(lambda: time.monotonic() < end)

    def _blocks(self, go_on: Callable[[], bool]) -> Iterator[Samples]:
        while go_on():
            try:
                samples = self._arrivals.get(timeout=0.1)()
            except Empty:
                continue
            if samples is not None:
                yield samples

    def _drain(self) -> None:
        for _ in self._blocks(lambda: not self._arrivals.empty()):
            pass

    def _capture(self, samples: Samples) -> Samples:
        self.guard.captured(samples)
        return samples

    def _finish(self) -> None:
        self._playing = False

"""Renders sentences ahead of playback on its own thread, with an LRU cache."""

import re
import threading
from collections import OrderedDict, deque
from collections.abc import Iterable
from concurrent.futures import Future

from voicehost.audio.child_process import in_background
from voicehost.audio.samples import Clip
from voicehost.audio.voice.fallback import VoiceFallback

CACHE_BYTES = 8_000_000  # About three minutes of speech.
MAX_PREPARED = 40
MAX_PIECE_CHARS = 75  # Piper's latency and memory both grow with its input.

_MIN_PIECE_CHARS = 15
_BREAKS = (  # The best first.
    re.compile(r"[,;:] "),
    re.compile(r" (?=(?:and|but|or|that|which|who|whose|when|where|because|before|after|if) )"),
    re.compile(r" (?=(?:is|was|are|were|has|in|on|at|to|for|from|with|by) )"),
    re.compile(r" "),
)

_Line = tuple[str, float]  # Text and speed.


def pieces(text: str) -> list[str]:
    """Splits text into sentences, and long ones at phrase breaks."""
    # The full stop of an initial or a title ("J. K. Rowling", "St. Paul") ends nothing.
    not_short_form = r"(?<!\b[A-Z]\.)(?<!\b(?:Mr|Ms|Dr|St|Mt)\.)(?<!\bMrs\.)"
    sentences = re.split(rf"(?<=[.!?…]){not_short_form} ", " ".join(text.split()))
    return [piece for sentence in sentences for piece in _divided(sentence) if piece]


def _divided(sentence: str) -> list[str]:
    parts = []
    while len(sentence) > MAX_PIECE_CHARS:
        middle = min(len(sentence) // 2, MAX_PIECE_CHARS - 1)
        cuts = (
            [m.end() for m in place.finditer(sentence, _MIN_PIECE_CHARS, MAX_PIECE_CHARS - 1)]
            for place in _BREAKS
        )
        cut = min(next(filter(None, cuts), [middle]), key=lambda at: abs(at - middle))
        head = sentence[:cut].strip()
        parts.append(head + "," * head[-1].isalpha())  # Or the voice would fall as if it had finished.
        sentence = sentence[cut:].strip()
    return [*parts, sentence]


class Renderer:
    def __init__(self, voice: VoiceFallback) -> None:
        self._voice = voice
        self._cache: OrderedDict[_Line, Clip] = OrderedDict()
        self._cached_voice = voice.name
        self._requests: deque[tuple[_Line, Future[Clip | None]]] = deque()
        self._prepared: deque[_Line] = deque(maxlen=MAX_PREPARED)
        self._changed = threading.Condition()
        self._closed = False
        self.loaded = threading.Event()

    @property
    def cached_bytes(self) -> int:
        with self._changed:
            return sum(clip.samples.nbytes for clip in self._cache.values())

    def start(self) -> None:
        in_background(self._work)

    def request(self, piece: str, speed: float) -> Future[Clip | None]:
        """Returns a future clip, None if no voice works. Cancel it to save the work."""
        future: Future[Clip | None] = Future()
        with self._changed:
            if clip := self._cached((piece, speed)):
                future.set_result(clip)
            else:
                self._requests.append(((piece, speed), future))
                self._changed.notify()
        return future

    def prepare(self, texts: Iterable[str], speed: float) -> None:
        """Queues texts to render when idle. The latest call goes first, as likeliest to be needed."""
        lines = [(piece, speed) for text in texts for piece in pieces(text)]
        with self._changed:
            self._prepared.extendleft(reversed(lines))
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._voice.close()

    def _work(self) -> None:
        try:
            self._voice.load()
        finally:
            self.loaded.set()
        while job := self._next_job():
            line, future = job
            if future.set_running_or_notify_cancel():
                future.set_result(self._cached(line) or self._render(line))

    def _next_job(self) -> tuple[_Line, Future[Clip | None]] | None:
        with self._changed:
            self._changed.wait_for(lambda: self._closed or self._requests or self._prepared)
            if self._closed:
                return None
            return self._requests.popleft() if self._requests else (self._prepared.popleft(), Future())

    def _cached(self, line: _Line) -> Clip | None:
        with self._changed:
            if line in self._cache:
                self._cache.move_to_end(line)
            return self._cache.get(line)

    def _render(self, line: _Line) -> Clip | None:
        clip = self._voice.render(*line)
        with self._changed:
            if self._cached_voice != self._voice.name:  # Never two voices in turns.
                self._cached_voice = self._voice.name
                self._cache.clear()
            if clip:
                self._cache[line] = clip
            while self.cached_bytes > CACHE_BYTES:
                self._cache.popitem(last=False)
        return clip

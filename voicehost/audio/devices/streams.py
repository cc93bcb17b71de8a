"""The microphone and the speaker, each kept open for as long as it exists, and awaited when not."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import soxr

from voicehost.audio.child_process import ChildError, ChildProcess, Message, in_background
from voicehost.audio.devices import device_process
from voicehost.audio.devices.device_process import NO_PORTAUDIO, SAMPLE_BYTES, find
from voicehost.audio.faults import Faults
from voicehost.audio.samples import RATE, Samples, to_samples
from voicehost.protocol.events import Fault

OPEN_SECONDS = 10.0
FROZEN_SECONDS = 3.0
RETRY_SECONDS = (0.5, 1.0, 2.0, 2.0, 2.0, 2.0, 2.0, 2.0, 5.0)
LOOK_AGAIN_SECONDS = 10.0
PORTAUDIO_CURE = "On Debian, Ubuntu or a Pi, install it with: sudo apt install libportaudio2"

# PortAudio lists devices by opening each, and misses any that another process is listing just then.
_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Listed:
    name: str
    inputs: int
    outputs: int


@dataclass(frozen=True)
class Opened:
    name: str
    rate: int
    channels: int
    as_asked: bool


def list_devices() -> list[Listed]:
    """Raises ChildError if the sound system cannot be asked."""
    with _one_at_a_time:
        child = ChildProcess(device_process.__name__, "list")
        try:
            return [Listed(*device) for device in child.receive(OPEN_SECONDS)[1]]
        finally:
            child.close()


def cure(role: str, reason: object) -> str:
    if str(reason) == NO_PORTAUDIO:
        return PORTAUDIO_CURE
    return f"Check that a {role} is plugged in and that no other program is holding it."


class Device(ABC):
    role: ClassVar[str]
    fault: ClassVar[Fault]

    def __init__(self, wanted: str | None, faults: Faults) -> None:
        self.opened: Opened | None = None
        self.problem = ""
        """Why it last failed."""
        self.tried = threading.Event()
        """Set once the first attempt to open it has succeeded or failed."""
        self._wanted = wanted or ""
        self._faults = faults
        self._child: ChildProcess | None = None
        self._closed = threading.Event()
        self._lock = threading.Lock()
        self._failures = 0
        self._swapping = False

    def start(self) -> None:
        in_background(self._keep_open)

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            if self._child:
                self._child.close()

    @abstractmethod
    def _began(self, opened: Opened) -> None: ...

    @abstractmethod
    def _handle(self, message: Message) -> None: ...

    @abstractmethod
    def _ended(self) -> None: ...

    def _send(self, *message: object) -> None:
        if self._child and self.opened:
            self._child.send(*message)

    def _keep_open(self) -> None:
        while not self._closed.is_set():
            try:
                self._run()
            except ChildError as error:
                self._lose(error)
            self._closed.wait(RETRY_SECONDS[min(self._failures, len(RETRY_SECONDS) - 1)])
            self._failures += 1

    def _run(self) -> None:
        with _one_at_a_time:
            with self._lock:
                if self._closed.is_set():
                    return
                child = self._child = ChildProcess(device_process.__name__, self.role, self._wanted)
            opened = Opened(*child.receive(OPEN_SECONDS)[1:])
        child.receive(FROZEN_SECONDS)  # A frozen device opens happily, so only a block proves anything.
        self._began(opened)
        self.opened, self._failures = opened, 0
        if not opened.as_asked:
            self._faults.notice(f'There is no {self.role} called "{self._wanted}". Using "{opened.name}".')
            in_background(lambda: self._await_wanted(opened, child))
        self._faults.ended(self.fault, f"The {self.role} is working again.")
        self.tried.set()
        while True:
            self._handle(child.receive(FROZEN_SECONDS))

    def _lose(self, error: ChildError) -> None:
        was_open, self.opened = self.opened, None
        if self._child:
            self._child.close()
        if self._swapping:
            self._swapping = False
        else:
            self.problem = str(error)
            state = "has stopped" if was_open else "cannot be opened"
            self._faults.began(self.fault, f"The {self.role} {state}: {error}. {cure(self.role, error)}")
        if was_open:
            self._ended()
        self.tried.set()

    def _await_wanted(self, stand_in: Opened, child: ChildProcess) -> None:
        """At boot the chosen device may turn up after the default one has been opened in its place."""
        while not self._closed.wait(LOOK_AGAIN_SECONDS) and self.opened is stand_in:
            try:
                names = dict(enumerate(d.name for d in list_devices() if self._suits(d)))
            except ChildError:
                continue
            if find(self._wanted, names) is not None and self.opened is stand_in:
                self._faults.notice(f'Changing to the {self.role} "{self._wanted}".')
                self._swapping = True
                child.close()

    def _suits(self, device: Listed) -> bool:
        return bool(device.inputs if self.role == "microphone" else device.outputs)


class _Converter:
    """From a device's own rate and channels to mono at the listening rate."""

    def __init__(self, rate: int, channels: int) -> None:
        self._mix = np.full(channels, 1 / channels, np.float32)
        self._stream = soxr.ResampleStream(rate, RATE, 1, dtype="float32", quality="MQ")

    def __call__(self, block: bytes) -> Samples:
        frames = np.frombuffer(block, np.int16).reshape(-1, len(self._mix))
        return to_samples(self._stream.resample_chunk(frames @ self._mix))


class Microphone(Device):
    role = "microphone"
    fault = Fault.MICROPHONE_LOST

    def __init__(
        self,
        wanted: str | None,
        faults: Faults,
        *,
        on_samples: Callable[[Samples, float], None],
        on_lost: Callable[[], None],
    ) -> None:
        super().__init__(wanted, faults)
        self._on_samples = on_samples
        self._hurrying = False
        self._on_lost = on_lost

    def hurry(self, wanted: bool) -> None:
        """Whether each block must come at once, as it must when an utterance may be about to end."""
        if wanted != self._hurrying:
            self._hurrying = wanted
            self._send("hurry", wanted)

    def _began(self, opened: Opened) -> None:
        self._convert = _Converter(opened.rate, opened.channels)
        self._hurrying = False

    def _handle(self, message: Message) -> None:
        _, block, captured_at = message
        if len(samples := self._convert(block)):
            self._on_samples(samples, captured_at)

    def _ended(self) -> None:
        self._on_lost()


class Speaker(Device):
    """Plays silence between sounds, because HDMI and Bluetooth swallow what follows a real gap."""

    role = "speaker"
    fault = Fault.SPEAKER_LOST

    def __init__(
        self,
        wanted: str | None,
        faults: Faults,
        *,
        on_played: Callable[[Samples, bool], None],
        on_mark: Callable[[int], None],
        on_lost: Callable[[], None],
    ) -> None:
        super().__init__(wanted, faults)
        self._on_played = on_played
        self._on_mark = on_mark
        self._on_lost = on_lost

    def play(self, samples: Samples, *, speech: bool) -> None:
        """Queues mono samples at the rate of `opened`."""
        self._send("clip", samples.tobytes(), speech)

    def pause(self, seconds: float) -> None:
        """Queues what is left of a gap since the last sound: waiting for the voice counts towards it."""
        if opened := self.opened:
            self._send("gap", round(seconds * opened.rate) * SAMPLE_BYTES)

    def mark(self, number: int) -> None:
        self._send("mark", number)

    def hush(self) -> None:
        self._send("hush")

    def _began(self, opened: Opened) -> None:
        self._convert = _Converter(opened.rate, 1)
        self._speech_owed = False

    def _handle(self, message: Message) -> None:
        if message[0] == "mark":
            self._on_mark(message[1])
            return
        _, block, speech = message
        self._speech_owed |= speech  # The resampler holds back the end of a word for a moment.
        if len(samples := self._convert(block)):
            self._on_played(samples, self._speech_owed)
            self._speech_owed = speech

    def _ended(self) -> None:
        self._on_lost()

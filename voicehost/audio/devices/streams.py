"""Keeps the microphone and the speaker open, and reopens them when they fail."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import soxr

from voicehost.audio.child_process import ChildError, ChildProcess, Message, in_background
from voicehost.audio.devices import device_process
from voicehost.audio.devices.device_process import NO_PORTAUDIO, SAMPLE_BYTES, Role, find
from voicehost.audio.faults import Faults
from voicehost.audio.samples import RATE, Samples, to_samples
from voicehost.protocol.events import Fault

OPEN_TIMEOUT_SECS = 10.0
STALL_SECS = 3.0
BACKOFF_SECS = (0.5, 1.0, 2.0, 2.0, 2.0, 2.0, 2.0, 2.0, 5.0)
RESCAN_SECS = 10.0

# PortAudio lists devices by opening each, and misses any that another process is listing just then.
_portaudio_lock = threading.Lock()


@dataclass(frozen=True)
class Opened:
    name: str
    rate: int
    channels: int
    as_asked: bool


def list_devices() -> dict[Role, list[str]]:
    """Returns the names of the devices that can fill each role. Raises ChildError if they can't be listed."""
    with _portaudio_lock:
        child = ChildProcess(device_process.__name__, "list")
        try:
            return dict(zip(Role, child.receive(OPEN_TIMEOUT_SECS)[1:], strict=True))
        finally:
            child.close()


def suggest_fix(role: str, reason: object) -> str:
    if str(reason) == NO_PORTAUDIO:
        return "On Debian, Ubuntu or a Pi, install it with: sudo apt install libportaudio2"
    return f"Check that a {role} is plugged in and that no other program is holding it."


class Device(ABC):
    role: ClassVar[Role]
    fault: ClassVar[Fault]

    def __init__(self, wanted: str | None, faults: Faults, on_lost: Callable[[], None]) -> None:
        self.opened: Opened | None = None
        self.problem = ""  # Why it last failed.
        self.tried = threading.Event()  # Set once the first attempt to open it is over.
        self._wanted = wanted or ""
        self._faults = faults
        self._on_lost = on_lost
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
    def _on_open(self, opened: Opened) -> None: ...

    @abstractmethod
    def _handle(self, message: Message) -> None: ...

    def _send(self, *message: object) -> None:
        if self._child and self.opened:
            self._child.send(*message)

    def _keep_open(self) -> None:
        while not self._closed.is_set():
            try:
                self._run()
            except ChildError as error:
                self._lose(error)
            self._closed.wait(BACKOFF_SECS[min(self._failures, len(BACKOFF_SECS) - 1)])
            self._failures += 1

    def _run(self) -> None:
        with _portaudio_lock:
            with self._lock:
                if self._closed.is_set():
                    return
                child = self._child = ChildProcess(device_process.__name__, self.role, self._wanted)
            opened = Opened(*child.receive(OPEN_TIMEOUT_SECS)[1:])
        child.receive(STALL_SECS)  # A frozen device opens happily, so only a block proves anything.
        self._on_open(opened)
        self.opened, self._failures = opened, 0
        if not opened.as_asked:
            self._faults.notice(f'There is no {self.role} called "{self._wanted}". Using "{opened.name}".')
            in_background(lambda: self._await_wanted(opened, child))
        self._faults.ended(self.fault, f"The {self.role} is working again.")
        self.tried.set()
        while True:
            self._handle(child.receive(STALL_SECS))

    def _lose(self, error: ChildError) -> None:
        was_open, self.opened = self.opened, None
        if self._child:
            self._child.close()
        if self._swapping:
            self._swapping = False
        else:
            self.problem = str(error)
            state = "has stopped" if was_open else "cannot be opened"
            self._faults.began(
                self.fault, f"The {self.role} {state}: {error}. {suggest_fix(self.role, error)}"
            )
        if was_open:
            self._on_lost()
        self.tried.set()

    def _await_wanted(self, fallback: Opened, child: ChildProcess) -> None:
        """Polls for the chosen device, which at boot may turn up late, and changes to it."""
        while not self._closed.wait(RESCAN_SECS) and self.opened is fallback:
            try:
                names = dict(enumerate(list_devices()[self.role]))
            except ChildError:
                continue
            if find(self._wanted, names) is not None and self.opened is fallback:
                self._faults.notice(f'Changing to the {self.role} "{self._wanted}".')
                self._swapping = True
                child.close()


class _Converter:
    """Downmixes and resamples a device's blocks to mono at `RATE`."""

    def __init__(self, rate: int, channels: int) -> None:
        self._mix = np.full(channels, 1 / channels, np.float32)
        self._stream = soxr.ResampleStream(rate, RATE, 1, dtype="float32", quality="MQ")

    def __call__(self, block: bytes) -> Samples:
        frames = np.frombuffer(block, np.int16).reshape(-1, len(self._mix))
        return to_samples(self._stream.resample_chunk(frames @ self._mix))


class Microphone(Device):
    role = Role.MICROPHONE
    fault = Fault.MICROPHONE_LOST

    def __init__(
        self,
        wanted: str | None,
        faults: Faults,
        *,
        on_samples: Callable[[Samples, float], None],
        on_lost: Callable[[], None],
    ) -> None:
        super().__init__(wanted, faults, on_lost)
        self._on_samples = on_samples
        self._low_latency = False

    def set_low_latency(self, wanted: bool) -> None:
        """Turns batching off or on. Blocks must come at once when an endpoint may be near."""
        if wanted != self._low_latency:
            self._low_latency = wanted
            self._send("low_latency", wanted)

    def _on_open(self, opened: Opened) -> None:
        self._convert = _Converter(opened.rate, opened.channels)
        self._low_latency = False

    def _handle(self, message: Message) -> None:
        _, block, captured_at = message
        if len(samples := self._convert(block)):
            self._on_samples(samples, captured_at)


class Speaker(Device):
    """Plays silence between sounds, because HDMI and Bluetooth swallow what follows a real gap."""

    role = Role.SPEAKER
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
        super().__init__(wanted, faults, on_lost)
        self._on_played = on_played
        self._on_mark = on_mark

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

    def _on_open(self, opened: Opened) -> None:
        self._convert = _Converter(opened.rate, 1)
        self._speech_pending = False

    def _handle(self, message: Message) -> None:
        if message[0] == "mark":
            self._on_mark(message[1])
            return
        _, block, speech = message
        self._speech_pending |= speech  # The resampler holds back the end of a word for a moment.
        if len(samples := self._convert(block)):
            self._on_played(samples, self._speech_pending)
            self._speech_pending = speech

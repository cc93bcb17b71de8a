"""A room with a microphone and a speaker, for machines that have neither: a private PulseAudio.

    with Room(echo=True) as room, room.recording() as tape:
        host = subprocess.Popen(["voicehost"], env=room.environment())
        room.speak(samples)

A program in it finds both devices as "default", and as "Table microphone" and "Shelf speaker".
"""

import os
import shutil
import signal
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

RATE = 16_000
DEVICES = ("mic", "speaker")

# Each device is reached through its own socket, so that either can be unplugged alone.
ALSA = """
pcm."Table microphone" {{ type asym capture.pcm {{ type pulse server "unix:{folder}/mic" }} }}
pcm."Shelf speaker" {{ type asym playback.pcm {{ type pulse server "unix:{folder}/speaker" }} }}
pcm.!default {{ type asym capture.pcm "Table microphone" playback.pcm "Shelf speaker" }}
"""


class Tape:
    """What the speaker has played, as int16 at 16 kHz. It grows while the recording runs."""

    def __init__(self):
        self.blocks = []  # (time.monotonic() on arrival, samples)

    @property
    def samples(self):
        return np.concatenate([np.zeros(0, np.int16), *(block for _, block in list(self.blocks))])

    def first_sound(self, after=0.0):
        """When the speaker first made a sound after that moment of `time.monotonic()`, or None."""
        loud = (at for at, block in list(self.blocks) if at > after and np.abs(block).max() > 100)
        return next(loud, None)

    def fill(self, pipe):
        while len(data := pipe.read(RATE // 100 * 2)) > 1:
            self.blocks.append((time.monotonic(), np.frombuffer(data, np.int16, len(data) // 2)))


class Room:
    def __init__(self, *, echo=False):
        # Not under pytest's tmp_path: a socket's whole path must fit in about 100 bytes.
        self.folder = Path(tempfile.mkdtemp(prefix="room-"))
        (self.folder / "alsa.conf").write_text(ALSA.format(folder=self.folder))
        (self.folder / "client.conf").write_text("autospawn = no\n")
        self._echo_at_start = echo
        self._modules = {}
        self._server = None

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *error):
        self.close()

    def variables(self):
        """The environment variables that put a program in this room."""
        return {
            "ALSA_CONFIG_PATH": str(self.folder / "alsa.conf"),
            "PULSE_SERVER": f"unix:{self.folder}/control",
            "PULSE_RUNTIME_PATH": str(self.folder),
            "PULSE_CLIENTCONFIG": str(self.folder / "client.conf"),
            "PULSE_COOKIE": str(self.folder / "cookie"),
            "JACK_DEFAULT_SERVER": "none",
        }

    def environment(self):
        """The whole environment for a child process in this room."""
        return os.environ | self.variables()

    def start(self):
        # A sink that may rewind holds back its first two seconds.
        sinks = [f"module-null-sink sink_name={name} rate=48000 channels=1 norewinds=1" for name in DEVICES]
        modules = [*sinks, self._socket_module("control")]
        private = {"HOME": str(self.folder), "DBUS_SESSION_BUS_ADDRESS": f"unix:path={self.folder}/no-bus"}
        options = "-n --daemonize=no --use-pid-file=no --exit-idle-time=-1 --disable-shm=yes --realtime=no"
        with (self.folder / "log").open("w") as log:
            self._server = subprocess.Popen(
                ["pulseaudio", *options.split(), *(f"--load={module}" for module in modules)],
                env=self.environment() | private,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self._await_server()
        self._control("set-default-source", "mic.monitor")
        self._control("set-default-sink", "speaker")
        self.plug_in()
        if self._echo_at_start:
            self.echo_on()

    def close(self):
        if self._server:
            self._server.kill()
            self._server.wait()
        shutil.rmtree(self.folder, ignore_errors=True)

    def speak(self, samples, rate=RATE):
        """Say int16 samples into the microphone, and return when they are over."""
        command = ["pacat", "--playback", "--device=mic", "--latency-msec=60", *_raw(rate)]
        data = np.asarray(samples, np.int16).tobytes()
        subprocess.run(command, input=data, env=self.environment(), check=True, timeout=60 + len(data) / rate)

    @contextmanager
    def recording(self, device="speaker"):
        """Gives a `Tape` of the speaker, or of all that reaches the "mic"."""
        command = ["pacat", "--record", f"--device={device}.monitor", "--latency-msec=10", *_raw(RATE)]
        tape = Tape()
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=self.environment()) as recorder:
            reader = threading.Thread(target=tape.fill, args=[recorder.stdout], daemon=True)
            reader.start()
            try:
                wait_until(lambda: tape.blocks, "the recording to start")
                yield tape
            finally:
                recorder.kill()
                reader.join()

    def echo_on(self, delay_ms=60):
        """The microphone hears the speaker, at full strength."""
        route = "source=speaker.monitor sink=mic adjust_time=0"
        self._load("echo", f"module-loopback {route} latency_msec={delay_ms}")

    def echo_off(self):
        self._unload("echo")

    def unplug(self, *devices):
        """Takes away the "mic", the "speaker" or, by default, both."""
        for device in devices or DEVICES:
            self._unload(device)

    def plug_in(self, *devices):
        for device in devices or DEVICES:
            self._load(device, self._socket_module(device))

    def freeze(self, device=None):
        """The "mic", the "speaker" or the whole sound system stops dead, without any error."""
        if device:
            self._control("suspend-sink", device, "1")
        else:
            self._server.send_signal(signal.SIGSTOP)

    def thaw(self):
        self._server.send_signal(signal.SIGCONT)
        for device in DEVICES:
            self._control("suspend-sink", device, "0")

    def mute(self, muted=True):
        self._control("set-source-mute", "mic.monitor", str(int(muted)))

    def _socket_module(self, name):
        return f"module-native-protocol-unix socket={self.folder}/{name} auth-anonymous=1"

    def _load(self, key, module):
        if key not in self._modules:
            self._modules[key] = self._control("load-module", *module.split())

    def _unload(self, key):
        if key in self._modules:
            self._control("unload-module", self._modules.pop(key))

    def _control(self, *words):
        output = subprocess.check_output(["pactl", *words], env=self.environment(), text=True, timeout=30)
        return output.strip()

    def _await_server(self):
        def answers():
            assert self._server.poll() is None, (self.folder / "log").read_text()
            probe = subprocess.run(["pactl", "info"], env=self.environment(), capture_output=True, timeout=30)
            return probe.returncode == 0

        wait_until(answers, "PulseAudio to start")


def wait_until(condition, what, seconds=60):
    """Polls until the condition gives something true, and returns that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


def _raw(rate):
    return ["--raw", "--format=s16le", "--channels=1", f"--rate={rate}"]

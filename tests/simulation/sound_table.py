"""A real audio system in the virtual room, with a record of all that it reports."""

import itertools
import os
from pathlib import Path

import numpy as np

from tests.simulation.room import wait_until
from tests.simulation.voices import silence, speak
from voicehost.app.audio_system import AudioSystem
from voicehost.language.expectation import Choice, Expectation
from voicehost.protocol.events import Heard, Reached, Trouble

PLANETS = Expectation(frozenset({"repeat", "pause"}), Choice(("Jupiter", "Mercury", "Venus")))
QUESTION = "Which planet is the biggest in the solar system? Is it Jupiter, Mercury, or Venus?"


class Table:
    def __init__(self, room, model):
        self.room, self.model = room, model
        self.events, self.notices = [], []
        self.audio = None
        self._cues = itertools.count(1000)

    def start(self, **options):
        options = {"mic": None, "speaker": None, "voice": "system", "model": self.model} | options
        self.audio = AudioSystem(self.events.append, self.notices.append, **options)
        self.audio.start()
        self.audio.capture.listen(1, PLANETS)
        return self.audio

    def close(self):
        if self.audio:
            self.audio.close()

    @property
    def words(self):
        return [e.text for e in self.events if isinstance(e, Heard) and e.text]

    def finish_speaking(self):
        cue = Reached(next(self._cues))
        self.audio.playback.cue(cue.cue)
        wait_until(lambda: cue in self.events, "the host to finish")

    def await_trouble(self, fault, over=False):
        """Waits for it, and crosses it off."""
        trouble = Trouble(fault, over)
        wait_until(lambda: trouble in self.events, trouble)
        self.events.remove(trouble)

    def say_and_wait(self, words, seconds):
        self.room.speak(np.concatenate([silence(0.2), speak(words), silence(seconds)]))

    def assert_hears(self):
        """Like a player, this tries again: a busy machine can drop a piece of any one attempt."""
        self.events[:] = [event for event in self.events if not isinstance(event, Heard)]
        for _ in range(5):
            self.say_and_wait("Jupiter", 0.8)
            if "jupiter" in self.words:
                return
        raise AssertionError(f"heard only {self.words}")

    def assert_speaks(self):
        with self.room.recording() as tape:
            self.audio.playback.say("Hello.")
            wait_until(tape.first_sound, "the voice")
            self.finish_speaking()

    def noticed(self, words):
        return any(words in notice for notice in self.notices)


def children(parent=None, running=""):
    """The sound processes of that one, with `running` in their command."""
    found = []
    for listing in Path(f"/proc/{parent or os.getpid()}/task").glob("*/children"):
        found += map(int, _read(listing).split())
    return [pid for pid in found if "voicehost.audio" in command(pid) and running in command(pid)]


def command(pid):
    """Empty once the process has ended."""
    return _read(Path(f"/proc/{pid}/cmdline"))


def _read(path):
    try:
        return path.read_text()
    except OSError:
        return ""

"""Speaking and listening through real devices, in the virtual room."""

import signal
import subprocess
import sys

import numpy as np

from tests.simulation.room import wait_until
from tests.simulation.sound_table import QUESTION, children, command
from voicehost.audio.samples import RATE, decibels
from voicehost.protocol.events import Reached


def spoken(table, text):
    with table.room.recording() as tape:
        table.audio.playback.say(text)
        table.audio.playback.rest(0.4)
        table.finish_speaking()
    loud = np.flatnonzero(np.abs(tape.samples) > 50)
    return tape.samples[loud[0] : loud[-1]]


def test_importing_loads_no_sound_library():
    libraries = {"sounddevice", "vosk", "piper", "pyttsx3"}
    check = f"import sys, voicehost.app.audio_system; print({libraries} & {{*sys.modules}})"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "set()"


def test_speech_cues_hush_and_volume(table):
    audio = table.start()
    audio.capture.listen(1, None)
    with table.room.recording() as tape:
        audio.playback.cue(1)
        audio.playback.say(QUESTION * 20)
        audio.playback.cue(2)
        audio.playback.play("win")
        audio.playback.cue(3)
        wait_until(tape.first_sound, "the voice")
        wait_until(lambda: Reached(1) in table.events, "the first cue")
        assert Reached(2) not in table.events
        audio.playback.hush()
        assert [e.cue for e in table.events if isinstance(e, Reached)] == [1, 2, 3]
        wait_until(lambda: len(tape.samples) > RATE and not tape.samples[-RATE // 2 :].any(), "quiet", 30)
    usual = spoken(table, "Jupiter.")
    audio.playback.set_voice(3, 0)
    assert decibels(spoken(table, "Jupiter.")) > decibels(usual) + 6


def test_with_echo_it_hears_a_player_and_never_itself_and_notices_muting(table):
    table.room.echo_on(delay_ms=250)
    audio = table.start()
    for sound in ("wrong", "listening"):
        audio.playback.say(QUESTION)
        audio.playback.play(sound)
    audio.playback.rest(1.5)
    table.finish_speaking()
    assert table.words == []
    table.assert_hears()
    table.room.mute()
    audio.playback.say("Are you still there?")
    table.await_trouble("microphone_muted")


def test_it_stops_listening_altogether(table):
    audio = table.start()
    wait_until(lambda: audio.capture.hearing, "the gate to open")
    audio.capture.listen(2, None)
    wait_until(lambda: not audio.capture.hearing, "the gate to shut")
    table.say_and_wait("Jupiter", 0.8)
    assert table.words == []


HOST = """
import signal, sys, pathlib
from voicehost.app.audio_system import AudioSystem
audio = AudioSystem(print, print, mic=None, speaker=None, voice="system", model=pathlib.Path(sys.argv[1]))
audio.start()
audio.playback.say("A long goodbye. " * 50)
print("ready", flush=True)
signal.pause()
"""


def test_no_process_outlives_a_killed_host_even_with_frozen_devices(room, model_folder):
    with subprocess.Popen([sys.executable, "-c", HOST, model_folder], stdout=subprocess.PIPE) as host:
        try:
            assert b"ready\n" in iter(host.stdout.readline, b"")
            started = children(host.pid)
            room.freeze()
        finally:
            host.send_signal(signal.SIGKILL)
    assert len(started) == 3
    wait_until(lambda: not any(map(command, started)), "the children to leave")


def test_closing_ends_every_process_and_reports_no_fault(table):
    audio = table.start()
    started = children()
    table.room.freeze()
    audio.close()
    assert len(started) == 3
    assert not any(map(command, started))
    assert table.notices == []


def test_it_listens_without_a_second_opinion_that_cannot_be_had(table, tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEHOST_DOWNLOADS", str(tmp_path))
    monkeypatch.setenv("VOICEHOST_OFFLINE", "1")
    table.start(second_opinion=True)
    wait_until(lambda: table.noticed("all-MiniLM-L6-v2 is missing"), "the notice")
    table.assert_hears()

import numpy as np
import pytest
import typer
from typer.testing import CliRunner

from tests.simulation.voices import speak
from voicehost.audio.child_process import in_background
from voicehost.audio.devices import device_settings
from voicehost.audio.samples import RATE, to_samples
from voicehost.commands.doctor import checks, doctor
from voicehost.commands.doctor.report import Report
from voicehost.commands.doctor.sound_checks import judge_recording


@pytest.fixture(autouse=True)
def brief_and_without_piper(monkeypatch):
    monkeypatch.setattr(checks, "TEST_SPEECH", checks.TEST_SPEECH[:1])
    monkeypatch.setattr("voicehost.audio.voice.fallback.piper_installed", lambda: False)


def run(*arguments):
    app = typer.Typer()
    app.command()(doctor)
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def test_unattended_it_passes_a_sound_room_and_remembers_a_named_device(room, model_folder):
    room.echo_on()
    result = run("--mic", "table")
    assert result.exit_code == 0, result.output
    assert 'The microphone "Table microphone" opens' in result.output
    assert "Echo at" in result.output
    assert "The host will listen with Vosk" in result.output
    assert device_settings.load() == device_settings.DeviceSettings("Table microphone")


def test_unattended_it_names_each_fault_and_its_fix(room, home, tmp_path):
    room.unplug("mic")
    home.write_text("a file where the folder should be")
    result = run("--model", str(tmp_path), "--speaker", "HDMI", "--voice", "john")
    assert result.exit_code == 1
    for words in [
        "is not a Vosk model",
        "Piper is not installed",
        'There is no speaker called "HDMI"',
        "Check that a microphone is plugged in",
        "Games cannot be saved",
        "5 to mend",
    ]:
        assert words in result.output


class Person(Report):
    """Picks the first of each device, and says the phrase when asked."""

    def __init__(self, room):
        super().__init__(attended=True)
        self._room = room
        self.talk = None

    def pick(self, question, count):
        return 0

    def confirm(self, question):
        return True

    def meter(self, level):
        phrase = np.pad(speak("start egg heads"), RATE // 2)
        self.talk = self.talk or in_background(lambda: self._room.speak(phrase))


def test_attended_it_remembers_the_picks_and_says_what_it_heard(room, model_folder, capsys):
    person = Person(room)
    checks.run_checks(person, mic=None, speaker=None, voice=None, model=model_folder)
    person.talk.join()
    output = capsys.readouterr().out
    assert person.conclude() == 0, output
    assert 'Heard "start egg' in output
    assert device_settings.load() == device_settings.DeviceSettings("Table microphone", "Shelf speaker")


@pytest.mark.parametrize(
    ("gain", "noise", "verdict"),
    [
        (1, 10, "ok"),
        (6, 10, "too loud"),
        (0.01, 1, "too faint"),
        (1, 2000, "the room's noise"),
        (0, 0, "silence"),
    ],
)
def test_a_recording_is_judged(capsys, gain, noise, verdict):
    voice = np.pad(speak("start egg heads"), RATE) * float(gain)
    hiss = np.random.default_rng(0).normal(size=len(voice)) * noise
    judge_recording(Report(attended=True), to_samples(voice + hiss))
    assert verdict in capsys.readouterr().out

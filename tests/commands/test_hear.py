"""`voicehost hear`, from the cases file to its output."""

import json

import numpy as np
import soundfile
import soxr
from typer.testing import CliRunner

from tests.simulation.voices import RATE, silence, speak
from voicehost.cli import app

CHOICE = {"mode": "choice", "options": ["Paris", "Rome", "Madrid"]}


def hear(folder, cases, *options):
    lines = (
        case if isinstance(case, str) else json.dumps({"id": at} | case) for at, case in enumerate(cases)
    )
    (folder / "cases.jsonl").write_text("\n".join(lines), encoding="utf-8")
    result = CliRunner().invoke(app, ["hear", str(folder / "cases.jsonl"), *options])
    return result, [json.loads(line) for line in result.stdout.splitlines()]


def test_text_needs_no_model(tmp_path):
    result, lines = hear(
        tmp_path,
        [
            CHOICE | {"text": "the middle one"},
            CHOICE | {"text": "Paris or Rome"},
            CHOICE | {"text": "repeat"},
            CHOICE | {"mode": "confer", "text": "maybe Rome"},
            {"mode": "open", "answer": 1066, "text": "ten sixty six"},
            {"mode": "open", "answer": "Holland", "accept": ["The Netherlands"], "text": "Belgium"},
            {"mode": "idle", "text": "start EGO"},
        ],
        *("--model", str(tmp_path / "nowhere"), "--text", "--seed", "1"),
    )
    assert result.exit_code == 0
    assert [line["action"] for line in lines] == [
        "answer",
        "reask",
        "command",
        "none",
        "answer",
        "answer",
        "start",
    ]
    assert (lines[0]["option"], lines[4]["correct"], lines[5]["correct"], lines[6]["game"]) == (
        1,
        True,
        False,
        "ego",
    )


def test_recordings_of_any_rate_and_a_change_of_mind(tmp_path, model_folder):
    rome = soxr.resample(speak("Rome"), RATE, 44_100)
    soundfile.write(tmp_path / "stereo.flac", np.column_stack([rome, rome]), 44_100)
    soundfile.write(
        tmp_path / "changed.wav", np.concatenate([speak("Rome"), silence(0.3), speak("no wait Madrid")]), RATE
    )
    soundfile.write(tmp_path / "empty.wav", silence(0), RATE)
    names = ("stereo.flac", "changed.wav", "empty.wav")
    result, (stereo, changed, empty) = hear(tmp_path, [CHOICE | {"audio": name} for name in names])
    assert result.exit_code == 0
    assert (stereo["heard"], stereo["option"], changed["option"]) == ("rome", 1, 2)
    assert 0.5 < stereo["at"] < len(speak("Rome")) / RATE + 0.4
    assert abs(changed["at"] - stereo["at"]) < 0.1
    assert empty == {"id": 2, "heard": "", "action": "none", "at": None}


def test_bad_cases_are_named_and_the_rest_are_run(tmp_path, model_folder):
    (tmp_path / "words.wav").write_text("not sound")
    faults = {
        "malformed": "{oops",
        "options": {"mode": "choice", "text": "a"},
        "`answer`": {"mode": "open", "text": "a"},
        "`audio` or `text`": {"mode": "idle"},
        "'quiz'": {"mode": "quiz", "text": "a"},
        "gone.wav": CHOICE | {"audio": "gone.wav"},
        "not a readable WAV": CHOICE | {"audio": "words.wav"},
    }
    result, lines = hear(tmp_path, [*faults.values(), "", CHOICE | {"text": "c"}])
    assert result.exit_code == 1
    assert [line["option"] for line in lines] == [2]
    for number, (cause, message) in enumerate(zip(faults, result.stderr.splitlines(), strict=True), 1):
        assert f"line {number}: " in message
        assert cause in message


def test_a_missing_model_or_cases_file_is_named(tmp_path):
    result, _ = hear(tmp_path, [CHOICE | {"audio": "a.wav"}], "--model", str(tmp_path / "nowhere"))
    assert (result.exit_code, "nowhere" in result.stderr) == (1, True)
    result = CliRunner().invoke(app, ["hear", str(tmp_path / "absent.jsonl")])
    assert (result.exit_code, "absent.jsonl" in result.stderr) == (1, True)


def test_a_missing_second_opinion_is_mentioned_once_and_done_without(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEHOST_DOWNLOADS", str(tmp_path))
    monkeypatch.setenv("VOICEHOST_OFFLINE", "1")
    soundfile.write(tmp_path / "madrid.wav", speak("Madrid"), RATE)
    cases = [CHOICE | {"audio": "madrid.wav"}] * 2
    result, lines = hear(tmp_path, cases)
    assert (result.exit_code, [line["option"] for line in lines]) == (0, [2, 2])
    assert result.stderr.count("is missing") == 1
    assert hear(tmp_path, cases, "--no-second-opinion")[0].stderr == ""

import re

import pytest

from tests.simulation.room import wait_until
from voicehost import models
from voicehost.audio.faults import Faults
from voicehost.audio.samples import decibels
from voicehost.audio.voice import fallback, renderer
from voicehost.audio.voice.fallback import VoiceFallback
from voicehost.audio.voice.renderer import MAX_PIECE_CHARS, Renderer, pieces
from voicehost.audio.voice.tts import Voice, VoiceError
from voicehost.protocol.events import Trouble

LINE = "Which planet is the biggest in the solar system?"


@pytest.fixture(scope="module", params=["system", "piper"])
def voice(request):
    with Voice(models.piper_voice() if request.param == "piper" else None) as voice:
        yield voice


@pytest.fixture
def loopback():
    loopback = Renderer(VoiceFallback("system", Faults(print, print)))
    loopback.start()
    yield loopback
    loopback.close()


def test_a_voice_speaks_at_the_common_level_and_changes_pace(voice):
    slow, quick = voice.render(LINE, 0.7), voice.render(LINE, 1.4)
    assert 1 < quick.seconds < 0.8 * slow.seconds < 5
    assert -20 < decibels(slow.samples) < -17


@pytest.mark.parametrize(
    "text", ["[[h@l'oU]] <break time='60s'/>", "a\0b\ud800\x1b[2J", "Zoë 日本 🎉", "-v x"]
)
def test_odd_text_is_only_text(voice, text):
    assert 0.1 < voice.render(text).seconds < 10


def test_the_system_voice_loses_nothing_from_lines_in_quick_succession():
    with Voice() as voice:
        assert min(voice.render("Yes, that is right.").seconds for _ in range(100)) > 0.9


def test_nothing_to_say_is_no_sound(voice):
    assert voice.render(" … ").seconds == 0


def test_a_damaged_piper_voice_is_an_error(tmp_path):
    (tmp_path / "bad.onnx").write_text("not a model")
    with Voice(tmp_path / "bad.onnx") as voice, pytest.raises(VoiceError, match=r"bad\.onnx\.json"):
        voice.render("Hello.")


def test_with_no_voice_at_all_it_gives_none_and_tries_again_later(monkeypatch):
    events, notices = [], []
    speaker = VoiceFallback("nobody", Faults(events.append, notices.append))
    with monkeypatch.context() as broken:
        broken.setattr("sys.executable", "/nowhere/python")
        broken.setattr(fallback, "RETRY_SECS", 0)
        assert speaker.render("Hello.", 1) is None
        assert speaker.render("Hello.", 1) is None
    assert len(notices) == 2
    assert "no voice called 'nobody'" in notices[0]
    assert "apt install espeak-ng" in notices[1]
    assert speaker.render("Hello.", 1).seconds > 0.1
    speaker.close()
    assert events == [Trouble("voice_failed"), Trouble("voice_failed", over=True)]


def test_prepared_lines_are_ready_at_once(loopback):
    loopback.prepare(["Well done."], 1.0)
    wait_until(lambda: loopback.cached_bytes, "the line")
    assert loopback.request("Well done.", 1.0).done()


def test_the_cache_keeps_to_its_size_and_keeps_what_is_used(loopback, monkeypatch):
    monkeypatch.setattr(renderer, "CACHE_BYTES", 300_000)
    favourite = loopback.request("Right!", 1.0).result(60)
    first = loopback.request("Question 0.", 1.0).result(60)
    for number in range(1, 20):
        loopback.request(f"Question {number}.", 1.0).result(60)
        assert loopback.request("Right!", 1.0).result(60) is favourite
        assert loopback.cached_bytes <= 300_000
    assert loopback.request("Question 0.", 1.0).result(60) is not first


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Right!  Two all.\nAnn, ready?", ["Right!", "Two all.", "Ann, ready?"]),
        ("Is it J. K. Rowling or Mrs. Beeton? Go.", ["Is it J. K. Rowling or Mrs. Beeton?", "Go."]),
        ("  ", []),
        (
            "What is the name of the long European river that flows through more capitals than any other?",
            [
                "What is the name of the long European river,",
                "that flows through more capitals than any other?",
            ],
        ),
    ],
)
def test_text_is_divided_into_sentences(text, expected):
    assert pieces(text) == expected


@pytest.mark.parametrize("text", ["one more thing, " * 40, "word " * 200, "x" * 999])
def test_long_sentences_are_divided_with_nothing_lost(text):
    assert max(map(len, pieces(text))) <= MAX_PIECE_CHARS
    assert re.sub("[ ,]", "", "".join(pieces(text))) == re.sub("[ ,]", "", text)

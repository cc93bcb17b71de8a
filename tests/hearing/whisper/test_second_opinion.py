"""The real Whisper model, and the host without it."""

import shutil

import numpy as np
import pytest

from tests.simulation.acoustics import across_the_room
from tests.simulation.voices import RATE, speak
from voicehost import models
from voicehost.commands.hear.replay import respond_to_sound
from voicehost.hearing import whisper
from voicehost.language.expectation import Choice
from voicehost.language.meaning import Picked
from voicehost.models import manifest


@pytest.fixture(scope="module")
def second_pass():
    return whisper.load()


@pytest.mark.parametrize(
    ("text", "likely", "words"),
    [
        ("I think it's Jupiter", ["Mercury", "Jupiter"], "i think it's jupiter"),
        ("Neptune", ["Mercury", "Jupiter"], "neptune"),
        ("nineteen eighty four", ["1984", "1948"], "nineteen eighty four"),
        ("Jupiter", ["<|endoftext|>", "木星 ♃", "", "x" * 300, "Jupiter " * 200], "jupiter"),
    ],
)
def test_it_gives_words_as_they_are_spoken_whatever_it_was_told(second_pass, text, likely, words):
    assert second_pass.recognise(speak(text).astype(np.float32), likely)[0].words == tuple(words.split())


@pytest.mark.parametrize("length", [512, 10 * RATE])
def test_silence_of_any_length_is_no_trouble(second_pass, length):
    n_best = second_pass.recognise(np.zeros(length, np.float32), ["Rome"])
    assert 0 < sum(np.exp(one.score) for one in n_best) <= 1


def test_with_it_more_far_voices_are_heard(listener, second_pass):
    asked = Choice(("Horse", "Sheep", "Goat", "Duck"))
    said = [
        (Picked(at), across_the_room(option, voice, 4000, noise=noise))
        for at, option in enumerate(asked.options)
        for voice in ("rms", "slt", "awb")
        for noise in (1 / 20, 1 / 10, 1 / 7)
    ]

    def heard():
        return sum(respond_to_sound(asked, [sound], listener).meaning == meant for meant, sound in said)

    alone = heard()
    listener.set_second_pass(second_pass)
    assert heard() > alone


@pytest.mark.parametrize(
    ("choice", "voice", "wanted"),
    [
        (None, None, True),
        (None, "john", True),
        (None, "System", False),
        (True, "system", True),
        (False, None, False),
    ],
)
def test_who_gets_it(choice, voice, wanted):
    assert whisper.is_wanted(choice, voice) is wanted


def test_without_its_packages_it_is_missed_only_if_asked_for(monkeypatch):
    monkeypatch.setattr(whisper, "find_spec", lambda name: None)
    assert not whisper.is_wanted(None, None)
    with pytest.raises(models.ModelError, match="Whisper is not installed"):
        whisper.load()


@pytest.mark.parametrize("name", ["model.bin", "vocabulary.json", "config.json"])
def test_a_damaged_copy_is_named(tmp_path, monkeypatch, name):
    whole = models.second_opinion_model()
    copy = shutil.copytree(whole, tmp_path / whole.name)
    monkeypatch.setenv("VOICEHOST_DOWNLOADS", str(tmp_path))
    (copy / name).write_bytes((whole / name).read_bytes()[:100])
    with pytest.raises(models.ModelError, match="is not downloaded yet"):
        whisper.load(download=False)
    manifest.write(copy)
    with pytest.raises(models.ModelError, match=f"{copy} will not load"):
        whisper.load(download=False)

"""The host's own copy of the speech model."""

import os
import shutil

import numpy as np
import pytest

from tests.simulation.voices import speak
from voicehost.hearing import vosk
from voicehost.hearing.vosk.prepared_model import prepared
from voicehost.models import ModelError


@pytest.fixture(autouse=True)
def downloads(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEHOST_DOWNLOADS", str(tmp_path / "downloads"))
    return tmp_path / "downloads"


@pytest.fixture
def own_model(model_folder, tmp_path):
    return shutil.copytree(model_folder, tmp_path / "model")


def hears_paris(folder):
    best, *_ = vosk.load(folder).recognise(speak("Paris").astype(np.float32), ["rome", "paris"])
    return best.words == ("paris",)


def stamps(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


def test_it_is_made_once_in_silence_and_leaves_the_model_alone(own_model, capfd):
    original = stamps(own_model)
    folder = prepared(own_model)
    made = stamps(folder)
    assert hears_paris(own_model)
    assert (stamps(own_model), stamps(folder)) == (original, made)
    assert capfd.readouterr() == ("", "")


def test_a_changed_model_replaces_the_copy(own_model, downloads):
    old = prepared(own_model)
    os.utime(own_model / "am/final.mdl", (1, 1))
    new = prepared(own_model)
    assert new != old
    assert list(downloads.glob("prepared-*")) == [new]


@pytest.mark.parametrize("damaged", ["graph/HCLr.fst", "vocabulary/words.npy", "contents"])
def test_a_damaged_copy_is_made_again(model_folder, damaged):
    file = prepared(model_folder) / damaged
    size = file.stat().st_size
    os.truncate(file, size // 2)
    assert hears_paris(model_folder)
    assert file.stat().st_size == size


def test_it_works_where_the_downloads_cannot_be_written(model_folder, downloads):
    downloads.write_text("a file in the folder's place")
    assert hears_paris(model_folder)


@pytest.mark.parametrize("damaged", ["am/final.mdl", "graph/HCLr.fst", "graph/Gr.fst"])
def test_a_model_cut_short_is_named_and_leaves_no_copy(own_model, downloads, damaged):
    os.truncate(own_model / damaged, 1_000_000)
    with pytest.raises(ModelError, match="is not a whole small US English Vosk model"):
        vosk.load(own_model)
    assert not list(downloads.glob("prepared-*"))

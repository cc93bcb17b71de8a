"""Finds the speech models and the Piper voices, downloading them on first use."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from voicehost import paths
from voicehost.models import manifest
from voicehost.models.catalogue import Model, catalogue

DEFAULT_VOICE = "en_US-ljspeech-medium"

_VOSK_FILES = ("am/final.mdl", "conf/mfcc.conf")
# Vosk's big models have one fixed graph in place of these, and ignore a grammar.
_GRAMMAR_FILES = ("graph/HCLr.fst", "graph/Gr.fst")

_failures: dict[Path, str] = {}
"""Why each download failed, so that one start never waits on it twice."""


class ModelError(Exception):
    """A model is missing or unusable. The message says why, and how to mend it."""


def speech_model(folder: Path | None = None, *, download: bool = True) -> Path:
    """The Vosk model in `folder`, else in VOICEHOST_MODEL, else the catalogue's."""
    if named := folder or os.environ.get("VOICEHOST_MODEL"):
        folder = Path(named).expanduser()
        if fault := _fault_of(folder):
            raise ModelError(f"{folder} {fault}. Name an unzipped small Vosk model, or none to download one.")
        return folder
    model = catalogue().speech
    target = paths.downloads() / model.name
    cure = f"unzip {model.addresses[0]}/{model.files[0].name} yourself and name its folder with --model"
    _ensure(model, lambda: not _fault_of(target), _unzip, download, "speech model", cure)
    return target


def second_opinion_model(*, download: bool = True) -> Path:
    """Whisper, in the form that CTranslate2 runs."""
    model = catalogue().second_opinion
    target, cure = paths.downloads() / model.name, "use --no-second-opinion"
    _ensure(model, lambda: manifest.is_whole(target), _convert, download, "speech model", cure)
    return target


def piper_voice(name: str = DEFAULT_VOICE, *, download: bool = True) -> Path:
    """The .onnx file of a voice, given its full name, its short one ("john") or its path."""
    if name.lower().endswith(".onnx"):
        return _own_voice(Path(name).expanduser())
    folder, voices = paths.downloads(), catalogue().voices
    model = next((v for v in voices if name.lower() in (v.name.lower(), _short_name(v))), None)
    if model is None:
        if os.path.isfile(folder / f"{name}.onnx"):  # noqa: PTH113 - Path.is_file raises on a bad name
            return _own_voice(folder / f"{name}.onnx")
        choices = ", ".join(map(_short_name, voices))
        raise ModelError(f"There is no voice called {name!r}. Choose {choices}, system or an .onnx file.")
    _ensure(model, lambda: _has_files(model, folder), _move, download, "voice", "use --voice system")
    return folder / f"{model.name}.onnx"


def _short_name(voice: Model) -> str:
    return voice.name.split("-")[1].lower()


def _own_voice(onnx: Path) -> Path:
    for file in (onnx, Path(f"{onnx}.json")):
        if not os.path.isfile(file):  # noqa: PTH113
            raise ModelError(f"{file} is missing. A Piper voice is an .onnx file and its .onnx.json.")
    return onnx


def _fault_of(folder: Path) -> str | None:
    """What is wrong with a Vosk model's folder; Vosk itself only says that it failed."""
    try:
        if not folder.is_dir():
            return "is not a folder"
        for name in _VOSK_FILES:
            if not (folder / name).is_file():
                return f"is not a Vosk model: it has no {name}"
        if not all((folder / name).is_file() for name in _GRAMMAR_FILES):
            return "is a Vosk model that takes no grammar"
    except OSError as error:
        return f"cannot be read ({error.strerror})"
    return None


def _has_files(model: Model, folder: Path) -> bool:
    try:
        return all((folder / file.name).stat().st_size == file.size for file in model.files)
    except OSError:
        return False


def _ensure(
    model: Model,
    installed: Callable[[], bool],
    install: Callable[[Model, Path], None],
    download: bool,
    kind: str,
    cure: str,
) -> None:
    if installed():
        return
    key = paths.downloads() / model.name
    if not download:
        raise ModelError(f"The {kind} {model.name} is not downloaded yet. Start the host online, or {cure}.")
    if os.environ.get("VOICEHOST_OFFLINE"):
        raise ModelError(f"The {kind} {model.name} is missing. Unset VOICEHOST_OFFLINE, or {cure}.")
    if key not in _failures:
        try:
            _download(model, installed, install)
            return
        except OSError as error:
            _failures[key] = str(error)
    raise ModelError(
        f"The {kind} {model.name} could not be downloaded: {_failures[key]}. Start again to retry, or {cure}."
    )


def _download(model: Model, installed: Callable[[], bool], install: Callable[[Model, Path], None]) -> None:
    from voicehost.models import download

    with download.staging(paths.downloads(), model.name) as stage:
        if installed():  # by another host, while this one waited its turn
            return
        for file in model.files:
            urls = [f"{address}/{file.name}" for address in model.addresses]
            download.fetch(urls, stage / file.name, file.size, file.sha256)
        install(model, stage)


def _move(model: Model, stage: Path) -> None:
    for file in model.files:
        (stage / file.name).replace(paths.downloads() / file.name)


def _unzip(model: Model, stage: Path) -> None:
    from voicehost.models import download

    download.unzip(stage / model.files[0].name, stage)
    if fault := _fault_of(stage / model.name):
        raise download.DownloadError(f"{model.name} in the archive {fault}")
    _replace_folder(model, stage)


def _convert(model: Model, stage: Path) -> None:
    """In another process, so that the host doesn't keep the memory that it takes."""
    from voicehost.models import download

    converter = [sys.executable, "-P", "-m", "voicehost.models.whisper_conversion"]
    ended = subprocess.run(
        [*converter, stage, stage / model.name], capture_output=True, text=True, errors="replace", check=False
    )
    if ended.returncode:
        cause = ended.stderr.strip().rpartition("\n")[2] or "perhaps for want of memory"
        raise download.DownloadError(f"its conversion failed ({cause})")
    manifest.take(stage / model.name)
    download.write_through(stage / model.name)
    _replace_folder(model, stage)


def _replace_folder(model: Model, stage: Path) -> None:
    target = paths.downloads() / model.name
    shutil.rmtree(target, ignore_errors=True)
    (stage / model.name).replace(target)

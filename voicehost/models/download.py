"""Fetches and checks files in a staging folder, so that a failure leaves nothing half-installed."""

import atexit
import hashlib
import os
import shutil
import sys
import threading
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import filelock
import requests
from rich.console import Console
from rich.file_proxy import FileProxy
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn, TimeRemainingColumn

_CONNECT_SECONDS = 4
_SILENCE_SECONDS = 20
_CHUNK_BYTES = 1 << 16
_MEGABYTE = 1_000_000

_one_at_a_time = threading.Lock()
"""The voice and the speech model load in threads of their own, and two moving bars garble each other."""


class DownloadError(OSError):
    """The message names the cause, in words fit to follow a colon."""


@contextmanager
def staging(folder: Path, name: str) -> Iterator[Path]:
    """An empty folder on the same disk as `folder`, held by one process at a time and then removed."""
    folder.mkdir(parents=True, exist_ok=True)
    stage, lock = folder / f".{name}.partial", filelock.FileLock(folder / f".{name}.lock")
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        _tell(f"Waiting for another host to install {name}")
        lock.acquire()
    clear = partial(shutil.rmtree, stage, ignore_errors=True)
    atexit.register(clear)  # a background thread never reaches `finally` after Ctrl-C
    try:
        clear()  # what a power cut left
        stage.mkdir()
        yield stage
    finally:
        clear()
        atexit.unregister(clear)
        lock.release()


def fetch(urls: Sequence[str], target: Path, size: int, sha256: str) -> None:
    """Saves the file from the first of `urls` that gives the right bytes."""
    causes = []
    for url in urls:
        try:
            return _fetch_one(url, target, size, sha256)
        except (requests.RequestException, DownloadError) as error:
            causes.append(f"{urlsplit(url).netloc} {_cause(error)}")
    raise DownloadError("; ".join(causes))


def unzip(archive: Path, folder: Path) -> None:
    try:
        with zipfile.ZipFile(archive) as opened:
            opened.extractall(folder)
    except (zipfile.BadZipFile, zlib.error) as error:
        raise DownloadError(f"{archive.name} is not a sound zip file") from error
    write_through(folder)


def write_through(folder: Path) -> None:
    for file in filter(Path.is_file, folder.rglob("*")):
        _write_through(file)


def _fetch_one(url: str, target: Path, size: int, sha256: str) -> None:
    digest, received = hashlib.sha256(), 0
    # Whoever uses Hugging Face through a slow proxy has already set its own client's variable.
    patience = os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT", "")
    timeout = (_CONNECT_SECONDS, (patience.isdecimal() and int(patience)) or _SILENCE_SECONDS)
    with _one_at_a_time, requests.get(url, stream=True, timeout=timeout) as response:
        if not response.ok:
            raise DownloadError(f"answered {response.status_code}")
        with target.open("wb") as file, _progress(target.name, size) as report:
            for chunk in response.iter_content(_CHUNK_BYTES):
                received += len(chunk)
                if received > size:
                    raise DownloadError("sent a file of the wrong size")
                file.write(chunk)
                digest.update(chunk)
                report(received)
    if digest.hexdigest() != sha256:
        raise DownloadError("sent a file with the wrong checksum")
    _write_through(target)


def _write_through(path: Path) -> None:
    """Without this, a power cut just after the rename can leave a full-sized file of zeros."""
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def _cause(error: Exception) -> str:
    match error:
        case DownloadError():
            return str(error)
        case requests.exceptions.SSLError():
            return "could not prove who it is (is this machine's clock right?)"
        case requests.exceptions.ChunkedEncodingError():
            return "broke off part-way"
        case _:
            return "did not answer (is this machine online?)"


@contextmanager
def _progress(name: str, size: int) -> Iterator[Callable[[int], None]]:
    """A moving bar on a terminal. In a log, or above the live board, a line for each quarter."""
    console = Console(stderr=True)
    if size < _MEGABYTE:
        yield lambda received: None
    elif console.is_interactive and not isinstance(sys.stderr, FileProxy):
        columns = TextColumn("Downloading {task.description}"), BarColumn(), DownloadColumn()
        with Progress(*columns, TimeRemainingColumn(), console=console, redirect_stdout=False) as bar:
            console.show_cursor()  # Ctrl-C ends a background thread before it can tidy up
            task = bar.add_task(name, total=size)
            yield lambda received: bar.update(task, completed=received)
    else:
        told = -1

        def report(received: int) -> None:
            nonlocal told
            if (quarter := 4 * received // size) > told:
                told = quarter
                bar = "#####" * quarter
                _tell(f"Downloading {name} [{bar:<20}] {25 * quarter}% of {size / _MEGABYTE:.0f} MB")

        yield report


def _tell(line: str) -> None:
    print(line, file=sys.stderr, flush=True)

"""Downloads and verifies files in a staging folder, so that a failure installs nothing."""

import atexit
import hashlib
import os
import shutil
import sys
import threading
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

from voicehost.models.catalogue import File

_CONNECT_SECONDS = 4
_READ_SECONDS = 20
_CHUNK_BYTES = 1 << 16
_MEGABYTE = 1_000_000

# The voice and the speech model load in separate threads, and two progress bars garble each other.
_download_lock = threading.Lock()


class DownloadError(OSError):
    """A failed download. The message is the cause, worded to follow a colon."""


@contextmanager
def staging(folder: Path, name: str) -> Iterator[Path]:
    """Yields an empty temporary folder inside `folder`, to one process at a time."""
    folder.mkdir(parents=True, exist_ok=True)
    stage, lock = folder / f".{name}.partial", filelock.FileLock(folder / f".{name}.lock")
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        _print(f"Waiting for another host to install {name}")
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


def fetch(file: File, addresses: Sequence[str], folder: Path) -> None:
    """Saves `file` in `folder`, from the first address that gives the right bytes."""
    causes = []
    for address in addresses:
        try:
            return _fetch_url(f"{address}/{file.name}", folder / file.local_name, file.size, file.sha256)
        except (requests.RequestException, DownloadError) as error:
            causes.append(f"{urlsplit(address).netloc} {_cause(error)}")
    raise DownloadError("; ".join(causes))


def fsync_tree(folder: Path) -> None:
    """Fsyncs every file in `folder`. A power cut after a rename could otherwise leave files of zeros."""
    for path in filter(Path.is_file, folder.rglob("*")):
        with path.open("r+b") as file:
            os.fsync(file.fileno())


def _fetch_url(url: str, target: Path, size: int, sha256: str) -> None:
    digest, received = hashlib.sha256(), 0
    # Whoever uses Hugging Face through a slow proxy has already set its own client's variable.
    setting = os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT", "")
    timeout = (_CONNECT_SECONDS, (setting.isdecimal() and int(setting)) or _READ_SECONDS)
    with _download_lock, requests.get(url, stream=True, timeout=timeout) as response:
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
    """Yields a progress callback: a bar on a terminal, a line per quarter in a log or above the board."""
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
        printed = -1

        def report(received: int) -> None:
            nonlocal printed
            if (quarter := 4 * received // size) > printed:
                printed = quarter
                bar = "#####" * quarter
                _print(f"Downloading {name} [{bar:<20}] {25 * quarter}% of {size / _MEGABYTE:.0f} MB")

        yield report


def _print(line: str) -> None:
    print(line, file=sys.stderr, flush=True)

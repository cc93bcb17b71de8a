"""A list of a folder's files and their sizes, by which a copy that was cut short is found out."""

from pathlib import Path

_LIST = "contents"


def take(folder: Path) -> None:
    (folder / _LIST).write_text(_contents(folder), encoding="utf-8")


def is_whole(folder: Path) -> bool:
    try:
        return (folder / _LIST).read_bytes().decode().split() == _contents(folder).split()
    except (OSError, UnicodeError):
        return False


def _contents(folder: Path) -> str:
    files = sorted(file for file in folder.rglob("*") if file.is_file() and file != folder / _LIST)
    return "".join(f"{file.relative_to(folder).as_posix()} {file.stat().st_size}\n" for file in files)

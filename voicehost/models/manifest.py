"""Lists a folder's files and their sizes, to detect an incomplete copy."""

from pathlib import Path

_MANIFEST = "contents"


def write(folder: Path) -> None:
    (folder / _MANIFEST).write_text(_listing(folder), encoding="utf-8")


def matches(folder: Path) -> bool:
    try:
        return (folder / _MANIFEST).read_bytes().decode().split() == _listing(folder).split()
    except (OSError, UnicodeError):
        return False


def _listing(folder: Path) -> str:
    files = sorted(file for file in folder.rglob("*") if file.is_file() and file != folder / _MANIFEST)
    return "".join(f"{file.relative_to(folder).as_posix()} {file.stat().st_size}\n" for file in files)

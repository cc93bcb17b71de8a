"""Writes to a stream that may be closed, broken or short of characters."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from anyascii import anyascii
from rich.cells import cell_len, set_cell_size

_DEAD_STREAM = (AttributeError, OSError, ValueError)  # missing, broken or closed
_ASCII_SIGNS = dict(zip("✓✗●○·━▸█▁⚑…", "vxOo.=>#_|.", strict=True))


class SafeStream:
    """Transliterates what it cannot encode and drops what it cannot send, instead of raising."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self.encoding = getattr(stream, "encoding", None) or "utf-8"
        try:
            self._terminal = stream.isatty()
        except _DEAD_STREAM:
            self._terminal = False

    def isatty(self) -> bool:
        return self._terminal

    def fileno(self) -> int:
        return self._stream.fileno()

    def write(self, text: str) -> int:
        encodable = text if self._can_encode(text) else "".join(map(self._transliterate, text))
        with suppress(*_DEAD_STREAM):
            self._stream.write(encodable)
            self._stream.flush()
        return len(text)

    def flush(self) -> None:
        """Does nothing: every write is flushed."""

    def discard_unsent(self) -> None:
        """Drops unsent output, on which Python's flush at exit would fail."""
        try:
            self._stream.flush()
        except _DEAD_STREAM:
            with suppress(*_DEAD_STREAM), Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())

    def _can_encode(self, text: str) -> bool:
        try:
            text.encode(self.encoding)
        except UnicodeError:
            return False
        return True

    def _transliterate(self, character: str) -> str:
        if self._can_encode(character):
            return character
        if not self._terminal:
            return anyascii(character)
        # The panel is laid out by now, so a stand-in must be exactly as wide.
        return set_cell_size(_ASCII_SIGNS.get(character) or anyascii(character), cell_len(character))

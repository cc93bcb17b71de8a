"""Reads lines from standard input: a pipe, or a terminal with hidden entry."""

import atexit
import codecs
import itertools
import os
import select
import sys
import threading
from collections.abc import Callable, Iterator

from voicehost.terminal.editor import END_OF_INPUT, MAX_LINE, LineEditor
from voicehost.terminal.keys import Keys


class Keyboard:
    """Reports lines from its own thread, and None at the end of input. A terminal reads on after Ctrl-D."""

    def __init__(self, on_line: Callable[[str | None], None], on_typing: Callable[[str], None]) -> None:
        self._on_line, self._on_typing = on_line, on_typing
        self._fd = _stdin_fd()
        self.interactive = self._fd is not None and os.isatty(self._fd)
        self._editor = LineEditor()
        self._shown = ""
        self._lock = threading.RLock()
        self._keys: Keys | None = None
        self._closed = False

    def set_secretive(self, secretive: bool) -> None:
        """Sets whether lines are hidden unless they start with a letter."""
        with self._lock:
            self._editor.set_secretive(secretive)
            self._show()

    def start(self) -> None:
        lines: Iterator[str] = iter(())
        if self._fd is not None and self.interactive:
            self._keys = Keys(self._fd, sys.stdin.encoding, on_suspend=self._editor.clear)
            atexit.register(self.close)
            lines = self._typed_lines(self._keys)
        elif self._fd is not None:
            lines = _piped_lines(self._fd)
        threading.Thread(target=self._deliver, args=(lines,), name="keyboard", daemon=True).start()

    def close(self) -> None:
        self._closed = True
        keys, self._keys = self._keys, None
        if keys:
            keys.close()
            atexit.unregister(self.close)

    def _deliver(self, lines: Iterator[str]) -> None:
        for line in itertools.chain(lines, [None]):
            if self._closed:
                return
            self._on_line(None if self.interactive and line == END_OF_INPUT else line)

    def _typed_lines(self, keys: Keys) -> Iterator[str]:
        while (pressed := keys.read()) is not None:
            with self._lock:
                lines = self._editor.feed(pressed)
                self._show()
            yield from lines

    def _show(self) -> None:
        """Reports the visible text if it changed. A call per key would reveal a secret's length."""
        if self._editor.shown != self._shown:
            self._shown = self._editor.shown
            self._on_typing(self._shown)


def _stdin_fd() -> int | None:
    try:
        return sys.stdin.fileno()
    except (AttributeError, OSError, ValueError):  # missing or closed
        return None


def _piped_lines(fd: int) -> Iterator[str]:
    """Yields each line of UTF-8, cut to MAX_LINE."""
    decoder, line = codecs.getincrementaldecoder("utf-8-sig")("replace"), ""
    while data := _read(fd):
        *finished, line = (line + decoder.decode(data)).split("\n")
        yield from (text.removesuffix("\r")[:MAX_LINE] for text in finished)
        line = line[:MAX_LINE]
    if line := line + decoder.decode(b"", final=True):
        yield line.removesuffix("\r")


def _read(fd: int) -> bytes:
    """Reads bytes, bypassing `sys.stdin`: a thread left holding its lock aborts Python at exit."""
    while True:
        try:
            return os.read(fd, 1 << 16)
        except BlockingIOError:
            select.select([fd], [], [])
        except OSError:
            return b""

"""Reads a terminal key by key, with echo off."""

import codecs
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

_POLL_SECONDS = 0.2

if sys.platform == "win32":
    import msvcrt

    # The number pad with Num Lock off, by scan code.
    _PAD = dict(zip("ROPQKLMGHIS", "0123456789\b", strict=True))

    class Keys:
        def __init__(self, fd: int, encoding: str, on_suspend: Callable[[], None]) -> None:
            self._closed = False  # No mode to set: the console echoes only what is read as a line.

        def close(self) -> None:
            self._closed = True
            while msvcrt.kbhit():
                msvcrt.getwch()

        def read(self) -> str | None:
            if self._closed:
                return None
            if not msvcrt.kbhit():
                time.sleep(_POLL_SECONDS / 10)
                return ""
            key = msvcrt.getwch()
            if key == "\x03":
                signal.raise_signal(signal.SIGINT)
            return _PAD.get(msvcrt.getwch(), "") if key in "\x00\xe0" else key

else:
    import select
    import termios

    _IFLAG, _LFLAG, _CC = 0, 3, 6

    class Keys:
        def __init__(self, fd: int, encoding: str, on_suspend: Callable[[], None]) -> None:
            self._fd = fd
            self._decoder = codecs.getincrementaldecoder(encoding)("ignore")
            self._on_suspend = on_suspend
            self._lock = threading.RLock()
            self._old_mode: list[Any] | None = None
            self._old_handler: Any = None
            self._closed = False
            self._claim()
            with suppress(ValueError):  # only the main thread may handle signals
                self._old_handler = signal.signal(signal.SIGTSTP, self._suspend)

        def close(self) -> None:
            with self._lock:
                self._closed = True
                self._release()
            if self._old_handler is not None:
                with suppress(ValueError):
                    signal.signal(signal.SIGTSTP, self._old_handler)

        def read(self) -> str | None:
            """Returns the next keys, "" after a pause, or None once the terminal is closed or gone."""
            try:
                if not self._claim():
                    time.sleep(_POLL_SECONDS)
                elif self._has_keys(_POLL_SECONDS):
                    with self._lock:  # looks again, as the keys may by now be meant for the shell
                        if self._claim() and self._has_keys(0):
                            data = os.read(self._fd, 4096)
                            return self._decoder.decode(data) if data else None
            except OSError:
                return None
            return None if self._closed else ""

        def _has_keys(self, seconds: float) -> bool:
            return bool(select.select([self._fd], [], [], seconds)[0])

        def _in_foreground(self) -> bool:
            """False in a background job, which reading or setting the terminal would stop."""
            try:
                return os.tcgetpgrp(self._fd) == os.getpgrp()
            except OSError:  # not the controlling terminal, so there is no job control
                return True

        def _claim(self) -> bool:
            """Sets cbreak mode, again if a shell undid it. False if closed or in the background."""
            with self._lock:
                if self._closed or not self._in_foreground():
                    return False
                with suppress(termios.error):  # a lost terminal is noticed by the next read
                    mode = termios.tcgetattr(self._fd)
                    if mode[_LFLAG] & (termios.ECHO | termios.ICANON):
                        self._old_mode = self._old_mode or termios.tcgetattr(self._fd)
                        mode[_LFLAG] &= ~(termios.ECHO | termios.ECHONL | termios.ICANON)
                        mode[_IFLAG] &= ~termios.IXON  # a stray Ctrl-S would freeze the game
                        mode[_CC][termios.VMIN], mode[_CC][termios.VTIME] = 1, 0
                        termios.tcsetattr(self._fd, termios.TCSANOW, mode)
                return True

        def _release(self) -> None:
            """Restores the mode and drops unread keys, so that no secret lands in the shell."""
            if self._in_foreground():
                with suppress(termios.error):
                    termios.tcflush(self._fd, termios.TCIFLUSH)
                    if self._old_mode:
                        termios.tcsetattr(self._fd, termios.TCSANOW, self._old_mode)

        def _suspend(self, signum: int, frame: object) -> None:
            self._on_suspend()
            with self._lock:
                self._release()
                signal.signal(signal.SIGTSTP, signal.SIG_DFL)
                signal.raise_signal(signal.SIGTSTP)  # returns when the job is continued
                signal.signal(signal.SIGTSTP, self._suspend)
                self._claim()

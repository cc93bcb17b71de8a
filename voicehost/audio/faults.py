"""Tells the host of each fault once, and once more when it is over."""

import threading
from collections.abc import Callable

from voicehost.protocol.events import Event, Fault, Trouble


class Faults:
    def __init__(self, post: Callable[[Event], None], notice: Callable[[str], None]) -> None:
        self._post = post
        self._notice = notice
        self._open: set[Fault] = set()
        self._silenced = False
        self._lock = threading.Lock()

    def __contains__(self, fault: Fault) -> bool:
        return fault in self._open

    def notice(self, message: str) -> None:
        if not self._silenced:
            self._notice(message)

    def began(self, fault: Fault, message: str) -> None:
        with self._lock:
            if fault not in self._open and not self._silenced:
                self._open.add(fault)
                self._notice(message)
                self._post(Trouble(fault))

    def ended(self, fault: Fault, message: str) -> None:
        with self._lock:
            if fault in self._open and not self._silenced:
                self._open.remove(fault)
                self._notice(message)
                self._post(Trouble(fault, over=True))

    def silence(self) -> None:
        """Stops all reports, for shutdown, when devices and voices vanish on purpose."""
        self._silenced = True

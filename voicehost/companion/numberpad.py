"""Reads USB number pads and keyboards through evdev, for a host with no terminal."""

import re
import select
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

import evdev
from evdev import ecodes

from voicehost.protocol.events import Event, Typed

RESCAN = 1.0
LONGEST_LINE = 16
BAD_LINE = "?"
"""Replaces a line with any non-pad key in it, so that a password typed at the console goes nowhere."""

_PRESSED = 1
# Some pads keep Num Lock to themselves, and send these while it is off.
_NUM_LOCK_OFF = ("INSERT", "END", "DOWN", "PAGEDOWN", "LEFT", "CLEAR", "RIGHT", "HOME", "UP", "PAGEUP")
_CHARACTERS = {
    **{f"KEY_{prefix}{digit}": str(digit) for digit in range(10) for prefix in ("", "KP")},
    **{f"KEY_{name}": str(digit) for digit, name in enumerate(_NUM_LOCK_OFF)},
    "KEY_MINUS": "-",
    "KEY_KPMINUS": "-",
}
_ENTER = ("KEY_ENTER", "KEY_KPENTER")
_ERASE = ("KEY_BACKSPACE", "KEY_DELETE", "KEY_KPDOT")
_MODIFIER = re.compile(r"KEY_(.*LOCK|(LEFT|RIGHT)(SHIFT|CTRL|ALT|META))")
_PAD_NAME = re.compile(r"(num(ber|eric)?|key) ?pad|ten ?key", re.IGNORECASE)


@dataclass
class _Keypad:
    device: "evdev.InputDevice[str]"
    line: list[str] = field(default_factory=list, repr=False)

    def press(self, key: str) -> str | None:
        """Applies a key, and returns the line if it is Enter."""
        if key in _ENTER:
            line, self.line = "".join(self.line), []
            return BAD_LINE if BAD_LINE in line or len(line) > LONGEST_LINE else line
        if key in _ERASE:
            del self.line[-1:]
        elif key == "KEY_ESC":
            self.line.clear()
        elif key.startswith("KEY_") and not _MODIFIER.fullmatch(key) and len(self.line) <= LONGEST_LINE:
            self.line.append(_CHARACTERS.get(key, BAD_LINE))
        return None


class NumberPad:
    """Posts `Typed` at each Enter, and tells `on_presence` when the first pad comes or the last one goes."""

    def __init__(self, post: Callable[[Event], None], on_presence: Callable[[bool], None]) -> None:
        self._post = post
        self._on_presence = on_presence
        self._keypads: dict[str, _Keypad] = {}
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="number pad", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        self._thread.join(timeout=2 * RESCAN)

    def _run(self) -> None:
        known: set[str] = set()
        present = False
        while not self._closing.is_set():
            paths = set(evdev.list_devices())  # Only those that this user may open.
            known = (known & paths) | {path for path in paths - known if self._probe(path)}
            if present != bool(self._keypads):
                present = not present
                self._on_presence(present)
            known -= self._read()
        for keypad in self._keypads.values():
            _close(keypad.device)

    def _probe(self, path: str) -> bool:
        """Starts reading the device if it has digits and Enter. False if it should be tried again."""
        try:
            device = evdev.InputDevice(path)
        except OSError:
            return False
        try:
            keys = set(map(_key_name, device.capabilities(absinfo=False).get(ecodes.EV_KEY, [])))
            if keys.isdisjoint(_ENTER) or keys.isdisjoint(("KEY_KP1", "KEY_1")):
                _close(device)
                return True
            if _is_pad(device.name, keys):
                device.grab()
        except OSError:
            _close(device)
            return False
        self._keypads[path] = _Keypad(device)
        return True

    def _read(self) -> set[str]:
        """Waits a moment for keys, and returns the paths of devices that have been unplugged."""
        paths = {keypad.device.fd: path for path, keypad in self._keypads.items()}
        gone = set()
        for descriptor in select.select(list(paths), [], [], RESCAN)[0]:
            keypad = self._keypads[paths[descriptor]]
            try:
                events = list(keypad.device.read())
            except BlockingIOError:
                continue
            except OSError:
                gone.add(paths[descriptor])
                _close(self._keypads.pop(paths[descriptor]).device)
                continue
            for event in events:
                pressed = event.type == ecodes.EV_KEY and event.value == _PRESSED
                if pressed and (line := keypad.press(_key_name(event.code))) is not None:
                    self._post(Typed(line))
        return gone


def _key_name(code: int) -> str:
    names = ecodes.KEY.get(code, "")
    return names if isinstance(names, str) else names[0]


def _is_pad(name: str, keys: set[str]) -> bool:
    """True for a pad that is no keyboard. Many claim every key, and only their name tells."""
    return "KEY_Q" not in keys or (bool(_PAD_NAME.search(name)) and "keyboard" not in name.lower())


def _close(device: "evdev.InputDevice[str]") -> None:
    with suppress(OSError):
        device.close()

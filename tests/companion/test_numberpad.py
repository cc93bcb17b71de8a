"""The kernel's event records, sent down a pipe and read by evdev itself. No real device is opened."""

import errno
import os
import queue
import struct

import evdev
import pytest
from evdev import ecodes
from evdev.eventio import EventIO

from tests.companion.wire import PATIENCE
from voicehost.companion import numberpad
from voicehost.protocol.events import Typed

PAD = [*(f"KP{digit}" for digit in range(10)), "KPENTER", "KPMINUS", "BACKSPACE", "NUMLOCK"]
KEYBOARD = [*PAD, *"QWERTY1234567890", "ENTER", "MUTE"]
RELEASED, PRESSED, HELD = range(3)


class Device(EventIO):
    def __init__(self, name, keys):
        self.fd, self._wire = os.pipe()
        os.set_blocking(self.fd, False)
        self.name, self._keys = name, keys
        self.plugged, self.grabbed, self.closed = True, False, False

    def capabilities(self, absinfo):
        return {ecodes.EV_KEY: [ecodes.ecodes[f"KEY_{key}"] for key in self._keys]}

    def grab(self):
        self.grabbed = True

    def read(self):
        if not self.plugged:
            raise OSError(errno.ENODEV, "No such device")
        return super().read()

    def close(self):
        self.closed = True

    def press(self, keys, stroke=(PRESSED, RELEASED)):
        for key in keys.split():
            records = [(ecodes.EV_MSC, ecodes.MSC_SCAN, 1)]
            records += [(ecodes.EV_KEY, ecodes.ecodes[f"KEY_{key}"], value) for value in stroke]
            os.write(self._wire, b"".join(struct.pack("llHHi", 0, 0, *record) for record in records))

    def unplug(self):
        self.plugged = False
        self.press("NUMLOCK")


class Sockets:
    def __init__(self):
        self.devices = {}
        self._news = queue.SimpleQueue()
        self.pad = numberpad.NumberPad(self._news.put, self._news.put)

    def plug(self, name="USB Keypad", keys=PAD, path="event0"):
        device = Device(name, keys)
        self.devices = self.devices | {path: device}
        return device

    def paths(self):
        return [path for path, device in self.devices.items() if device.plugged]

    def news(self):
        return self._news.get(timeout=PATIENCE)


@pytest.fixture
def usb(monkeypatch):
    usb = Sockets()
    monkeypatch.setattr(numberpad, "RESCAN", 0.01)
    monkeypatch.setattr(evdev, "list_devices", usb.paths)
    monkeypatch.setattr(evdev, "InputDevice", lambda path: usb.devices[path])
    usb.pad.start()
    yield usb
    usb.pad.close()


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("KP1 KP3 KPENTER", "13"),
        ("NUMLOCK KP4 NUMLOCK KPENTER", "4"),
        ("END PAGEDOWN KPENTER", "13"),
        ("2 ENTER", "2"),
        ("KP1 BACKSPACE BACKSPACE KP2 KPENTER", "2"),
        ("KP1 KPDOT KP2 KPENTER", "2"),
        ("KP1 KP2 ESC KP3 KPENTER", "3"),
        ("KPENTER", ""),
        ("KPMINUS KPENTER", "-"),
        ("Q BACKSPACE 1 ENTER", "1"),
        ("LEFTSHIFT Q W 1 9 8 4 ENTER", "?"),
        ("KP1 " * 40 + "KPENTER", "?"),
    ],
)
def test_enter_posts_the_line(usb, keys, line):
    device = usb.plug()
    assert usb.news() is True
    device.press(keys + " KP9 KPENTER")
    assert (usb.news(), usb.news()) == (Typed(line), Typed("9"))


def test_a_key_held_down_counts_once(usb):
    usb.plug().press("KP2 KPENTER KP3 KPENTER", stroke=(PRESSED, HELD, HELD, RELEASED))
    assert [usb.news() for _ in range(3)] == [True, Typed("2"), Typed("3")]


@pytest.mark.parametrize(
    ("name", "keys", "grabbed"),
    [
        ("HID 04d9:1203", PAD, True),
        ("USB Numeric Keypad", KEYBOARD, True),
        ("HID 04d9:1203", KEYBOARD, False),
        ("Slim Keyboard with Number Pad", KEYBOARD, False),
    ],
)
def test_only_a_pure_number_pad_is_kept_from_the_console(usb, name, keys, grabbed):
    device = usb.plug(name, keys)
    assert usb.news() is True
    assert device.grabbed is grabbed


def test_a_pad_can_be_unplugged_and_put_back_and_other_devices_are_left_alone(usb):
    button = usb.plug("Power Button", ["POWER"], path="event1")
    first = usb.plug()
    assert usb.news() is True
    first.press("KP1")
    first.unplug()
    assert usb.news() is False
    second = usb.plug()
    second.press("KP2 KPENTER")
    assert (usb.news(), usb.news()) == (True, Typed("2"))
    usb.pad.close()
    assert (button.grabbed, button.closed, first.closed, second.closed) == (False, True, True, True)

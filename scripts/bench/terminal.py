"""Measures the processor time of the terminal's microphone meter, at its worst: a change at every reading."""

import os
import pty
import time

from voicehost.terminal.screen import Screen

READINGS = 100
READINGS_A_SECOND = 10


def main() -> None:
    os.environ["TERM"] = "xterm-256color"
    display, terminal = pty.openpty()
    with os.fdopen(terminal, "w", encoding="utf-8") as stream:
        screen = Screen(stream, {})
        screen.start()
        began = time.process_time()
        for reading in range(READINGS):
            screen.meter(reading % 10 / 10, hearing=True)
            os.read(display, 1 << 16)
            time.sleep(1 / READINGS_A_SECOND)
        seconds = time.process_time() - began
        screen.close()
    print(f"{seconds / READINGS * READINGS_A_SECOND:.2%} of one core")


if __name__ == "__main__":
    main()

"""Turns a terminal's keystrokes into lines, and hides secret ones."""

import re

MAX_LINE = 1000
END_OF_INPUT = "\x04"

_BACKSPACE = "\x7f\b"
_CLEAR_LINE = "\x15"
# The second form is the Linux console's function keys.
_SEQUENCE = re.compile(r"\x1b(\[\[.|\[[0-?]*[ -/]*[@-Z\\-~]|O.)", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(O|\[\[|\[[0-?]{0,16})?\Z")
# What a number pad sends with Num Lock off, on xterm, rxvt and the Linux console, and in application mode.
_PAD_KEYS = {
    "0": "[2~ Op",
    "1": "[F OF [4~ [8~ Oq",
    "2": "[B OB Or",
    "3": "[6~ Os",
    "4": "[D OD Ot",
    "5": "[E OE [G Ou",
    "6": "[C OC Ov",
    "7": "[H OH [1~ [7~ Ow",
    "8": "[A OA Ox",
    "9": "[5~ Oy",
    "\b": "[3~ On",
    "\n": "OM",
}
_PAD = {sequence: key for key, sequences in _PAD_KEYS.items() for sequence in sequences.split()}


class LineEditor:
    def __init__(self) -> None:
        self._line = ""
        self._unfinished = ""
        self._secretive = False

    def set_secretive(self, secretive: bool) -> None:
        if self._hidden and not secretive:
            self.clear()  # or half a secret would appear
        self._secretive = secretive

    @property
    def shown(self) -> str:
        return "" if self._hidden else self._line

    def clear(self) -> None:
        self._line = ""

    def feed(self, keys: str) -> list[str]:
        """Returns the lines that `keys` finish, and END_OF_INPUT for Ctrl-D. "" stands for a pause."""
        keys, self._unfinished = (self._unfinished + keys if keys else ""), ""
        if unfinished := _UNFINISHED.search(keys):
            keys, self._unfinished = keys[: unfinished.start()], unfinished[0]
        lines = []
        for index, part in enumerate(_SEQUENCE.split(keys.replace("\r\n", "\n"))):
            for key in self._pad_key(part) if index % 2 else part:
                if (line := self._press(key)) is not None:
                    lines.append(line)
        return lines

    @property
    def _hidden(self) -> bool:
        return self._secretive and not self._line[:1].isalpha()

    def _pad_key(self, sequence: str) -> str:
        key = _PAD.get(sequence, "")
        # Among words, an arrow key is only an arrow key.
        return "" if key.isdigit() and self._line[:1].isalpha() else key

    def _press(self, key: str) -> str | None:
        if key in "\r\n":
            line, self._line = self._line, ""
            return line
        if key == END_OF_INPUT and not self._line:
            return END_OF_INPUT
        if key in _BACKSPACE:
            self._line = self._line[:-1]
        elif key == _CLEAR_LINE:
            self.clear()
        elif key.isprintable() and len(self._line) < MAX_LINE:
            self._line += key
        return None

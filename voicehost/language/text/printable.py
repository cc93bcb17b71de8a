"""Makes users' words safe to show on a terminal."""

import re

from rich.text import Text

# Control codes, line breaks, lone surrogates, and the marks that reverse the text around them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]+")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def plain_text(text: str, style: str = "") -> Text:
    """Returns text for rich that is neither markup nor escape codes, whatever it holds."""
    return Text(printable(text), style, overflow="fold")

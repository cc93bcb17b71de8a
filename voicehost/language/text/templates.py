"""Sentence templates: `(a|b)` is a choice, `[a|b]` an optional one and `<name>` a shared rule."""

import re
from collections.abc import Iterator, Mapping

_CLOSERS = {"(": ")", "[": "]"}


def expand(template: str, rules: Mapping[str, str]) -> tuple[str, ...]:
    """Every sentence that the template stands for."""
    try:
        sentences = _choices(_pieces(template, rules), closer="")
    except ValueError as fault:
        raise ValueError(f"The phrase template {template!r} has {fault}") from None
    return tuple(dict.fromkeys(" ".join(sentence.split()) for sentence in sentences))


def _pieces(template: str, rules: Mapping[str, str]) -> Iterator[str]:
    for piece in re.split(r"([()\[\]|]|<\w+>)", template):
        if not piece.startswith("<"):
            yield piece
        elif piece[1:-1] in rules:
            yield from _pieces(f"({rules[piece[1:-1]]})", rules)
        else:
            raise ValueError(f"an unknown rule, {piece}")


def _choices(pieces: Iterator[str], closer: str) -> list[str]:
    finished, current = [""] if closer == "]" else [], [""]
    for piece in pieces:
        if piece in _CLOSERS:
            endings = _choices(pieces, _CLOSERS[piece])
            current = [start + ending for start in current for ending in endings]
        elif piece == "|":
            finished, current = finished + current, [""]
        elif piece in _CLOSERS.values():
            if piece != closer:
                raise ValueError(f"a stray {piece}")
            return finished + current
        else:
            current = [start + piece for start in current]
    if closer:
        raise ValueError(f"no closing {closer}")
    return finished + current

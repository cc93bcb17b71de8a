"""Reads players' names for the games' `voicehost play` commands."""

import unicodedata

import typer

from voicehost.language.answers.names import LONGEST_NAME


def names_in(given: str, option: str) -> tuple[str, ...]:
    """Splits an option's value at its commas. Raises `typer.BadParameter` if it holds no usable names."""
    printable = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in given)
    names = tuple(name for part in printable.split(",") if (name := " ".join(part.split())))
    if not names:
        raise typer.BadParameter("Give at least one name, with commas between names.", param_hint=option)
    if max(map(len, names)) > LONGEST_NAME:
        raise typer.BadParameter(f"A name can have {LONGEST_NAME} characters at most.", param_hint=option)
    return names

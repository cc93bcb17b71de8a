"""Prints the doctor's findings and asks its questions."""

import typer

from voicehost.language.text.printable import printable

_METER_WIDTH = 30


class Report:
    """Counts faults, which stop the host hearing or speaking, and warnings, which only impair it."""

    def __init__(self, *, attended: bool) -> None:
        self.attended = attended  # Somebody is at a terminal, to listen, speak and choose.
        self._faults = 0
        self._warnings = 0

    def heading(self, text: str) -> None:
        typer.secho(f"\n{text}", bold=True)

    def say(self, text: str) -> None:
        typer.echo(f"  {printable(text)}")

    def ok(self, finding: str) -> None:
        self._finding("ok", "green", finding)

    def warning(self, finding: str, fix: str = "") -> None:
        self._warnings += 1
        self._finding("warning", "yellow", finding, fix)

    def fault(self, finding: str, fix: str = "") -> None:
        self._faults += 1
        self._finding("FAULT", "red", finding, fix)

    def confirm(self, question: str) -> bool:
        return typer.confirm(f"  {question}", default=True)

    def pick(self, question: str, count: int) -> int | None:
        """Asks for a number, and returns its index from 0, or None for no change."""
        while reply := typer.prompt(f"  {question}", default="", show_default=False).strip():
            if reply in map(str, range(1, count + 1)):
                return int(reply) - 1
            self.say(f"Type a number from 1 to {count}, or only Enter.")
        return None

    def meter(self, level: float | None) -> None:
        """Redraws a level from 0 to 1 in place. None erases it."""
        bar = "" if level is None else f"[{'#' * round(level * _METER_WIDTH):{_METER_WIDTH}}]"
        typer.echo(f"\r  {bar:{_METER_WIDTH + 2}}\r", nl=False)

    def conclude(self) -> int:
        """Sums up, and returns the exit status."""
        if self._faults:
            self.heading(f"{self._faults} to mend. Then run voicehost doctor again.")
        else:
            self.heading("Ready to play, but see the warnings." if self._warnings else "Ready to play.")
        return int(bool(self._faults))

    def _finding(self, label: str, colour: str, finding: str, fix: str = "") -> None:
        typer.echo(f"  {typer.style(label.ljust(8), fg=colour)}{printable(finding)}")
        if fix:
            self.say(f"{'':8}{fix}")

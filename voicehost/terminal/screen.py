"""The host's terminal: captions that scroll above a live board, or plain lines in a pipe or a log."""

import sys
import threading
from collections.abc import Mapping
from typing import TextIO, cast

from rich.box import ROUNDED
from rich.console import Console, Group, RenderableType
from rich.constrain import Constrain
from rich.live import Live
from rich.panel import Panel
from rich.segment import Segment, SegmentLines
from rich.table import Table
from rich.text import Text

from voicehost.language.text.printable import plain_text, printable
from voicehost.protocol.scene import Display, Invitation, Mood, Scene, TerminalArt
from voicehost.terminal.invitation import as_line, with_qr_code
from voicehost.terminal.safe_stream import SafeStream

_PANEL_WIDTH = 79
_ROWS_FOR_CAPTIONS = 5
_METER_BARS = 10
_MOODS = {
    Mood.SETUP: "Setting up",
    Mood.PLAYING: "",
    Mood.PAUSED: 'Paused: say "resume"',
    Mood.ASLEEP: "Not listening: press Enter to wake me",
}


class Screen:
    """Draws on the terminal. It is thread-safe, and never raises on account of the stream."""

    def __init__(self, stream: TextIO, games: Mapping[str, Display]) -> None:
        self._games = games
        self._stream = SafeStream(stream)
        self._console = Console(file=cast(TextIO, self._stream), markup=False, emoji=False, highlight=False)
        # Whatever the first console prints has the whole panel drawn again beneath it.
        self._status_console = Console(file=self._console.file)
        self._interactive = self._stream.isatty() and not self._console.is_dumb_terminal
        self._lock = threading.RLock()
        self._live: Live | None = None
        self._scene = Scene()
        self._invitation: Invitation | None = None
        self._score = ""
        self._panel: list[list[Segment]] = []
        self._size = self._console.size
        self._meter: tuple[int, bool] | None = None
        self._typing = ""
        self._status_rows: dict[tuple[int, bool] | None, str] = {}

    def start(self) -> None:
        with self._lock:
            if self._live or not self._interactive:
                return
            self._lay_out()
            self._live = Live(
                self,
                console=self._console,
                auto_refresh=False,
                transient=True,
                redirect_stdout=False,
                redirect_stderr=SafeStream(sys.stderr).isatty(),
            )
            self._live.start(refresh=True)
            # The cursor is the caret of the line being typed, and a suspended host leaves it visible.
            self._console.show_cursor()

    def close(self) -> None:
        """Takes the live panel away, and leaves the last board among the captions."""
        with self._lock:
            live, self._live = self._live, None
            if live:
                live.stop()
                if self._art:
                    self._console.print(self._board())
            self._stream.discard_unsent()

    def caption(self, text: str) -> None:
        self._print("Host", text, "bold cyan", "")

    def heard(self, text: str) -> None:
        self._print("Heard", text, "bold green", "italic green")

    def notice(self, text: str) -> None:
        for line in text.splitlines():
            self._print("Note", line, "bold magenta", "magenta")

    def show(self, scene: Scene) -> None:
        with self._lock:
            before, self._scene = self._scene, scene
            if not self._interactive:
                self._print_score()
            elif (before.board, before.mood, before.players) != (scene.board, scene.mood, scene.players):
                self._redraw()

    def invite(self, invitation: Invitation) -> None:
        """Shows the QR code: on the panel until play begins, and among the captions after that."""
        with self._lock:
            self._invitation = invitation
            if not self._interactive:
                self._stream.write(printable(as_line(invitation)) + "\n")
                return
            self._redraw()
            if not self._pinned_invitation():
                self._console.print(with_qr_code(invitation, self._console))

    def meter(self, level: float, hearing: bool) -> None:
        """Shows a level from 0 to 1, or drops it if the screen is busy."""
        reading = (round(min(level, 1) * _METER_BARS) if level > 0 else 0, hearing)
        if reading != self._meter and self._live and self._lock.acquire(blocking=False):
            try:
                self._meter = reading
                self._redraw_status()
            finally:
                self._lock.release()

    def typing(self, text: str) -> None:
        with self._lock:
            self._typing = text
            self._status_rows.clear()
            self._redraw_status()

    def __rich__(self) -> RenderableType:
        """Returns the live part, which rich draws beneath everything printed."""
        return Group(SegmentLines(self._panel, new_lines=True), self._status())

    @property
    def _art(self) -> TerminalArt | None:
        scene = self._scene
        return self._games[scene.game].terminal if scene.game and scene.board else None

    def _print(self, label: str, text: str, label_style: str, style: str) -> None:
        with self._lock:
            if not self._interactive:
                self._stream.write(f"{label}: {printable(text)}\n")
                return
            if self._console.size != self._size:
                self._redraw()
            grid = Table.grid(padding=(0, 1))
            grid.add_row(Text(f"{label:>5}", label_style), plain_text(text, style))
            self._console.print(Constrain(grid, _PANEL_WIDTH))

    def _print_score(self) -> None:
        art = self._art
        score = art.score(self._scene.board) if art else ""
        if score and score != self._score:
            self._stream.write(f"Board: {printable(score)}\n")
        self._score = score

    def _redraw(self) -> None:
        if self._live:
            if self._console.width < min(self._size.width, _PANEL_WIDTH):
                self._stream.write("\x1b[2J\x1b[H")  # the old panel has wrapped, by an unknown number of rows
            self._lay_out()
            self._live.refresh()

    def _redraw_status(self) -> None:
        """Rewrites the last row alone, where the cursor rests: the whole panel costs far more."""
        if not self._live:
            return
        if self._console.size != self._size or self._console.legacy_windows:
            self._redraw()
            return
        if self._meter not in self._status_rows:
            with self._status_console.capture() as row:
                self._status_console.print(self._status(), end="", soft_wrap=True)
            self._status_rows[self._meter] = row.get()
        self._stream.write(f"\r{self._status_rows[self._meter]}\x1b[K")

    def _status(self) -> Text:
        status = Text(no_wrap=True, end="")
        if self._meter:
            bars, hearing = self._meter
            status.append("● listening " if hearing else "○ waiting   ", "green" if hearing else "dim")
            status.append("█" * bars, "green" if hearing else "dim")
            status.append("▁" * (_METER_BARS - bars) + " ", "dim")
        status.append("> ", "bold")
        typed = plain_text(self._typing[-self._size.width :])
        while typed and status.cell_len + typed.cell_len >= self._size.width:
            typed = typed[1:]
        status.append(typed)
        status.truncate(self._size.width - 1, overflow="crop")
        return status

    def _lay_out(self) -> None:
        """Renders the panel once for each change, and not again for every caption."""
        self._size = self._console.size
        self._status_rows.clear()
        lines = self._pinned_invitation() or self._console.render_lines(Group("", self._board()), pad=False)
        self._panel = lines[-max(self._size.height - 2, 1) :]

    def _pinned_invitation(self) -> list[list[Segment]]:
        """Returns the QR code's panel, if people are gathering and it leaves room for captions."""
        scene = self._scene
        gathering = scene.mood == Mood.SETUP or (scene.mood == Mood.IDLE and scene.board is None)
        if not self._invitation or not gathering:
            return []
        panel = Group(with_qr_code(self._invitation, self._console), self._hint())
        lines = self._console.render_lines(Constrain(panel, _PANEL_WIDTH), pad=False)
        return lines if len(lines) + _ROWS_FOR_CAPTIONS <= self._console.height else []

    def _hint(self) -> Text:
        scene = self._scene
        if scene.mood == Mood.IDLE:
            return plain_text(
                "Say " + " or ".join(f'"start {game.title}"' for game in self._games.values()), "bold"
            )
        players = f": {', '.join(scene.players)}" if scene.mood == Mood.SETUP and scene.players else ""
        return plain_text(_MOODS[scene.mood] + players, "bold")

    def _board(self) -> Panel:
        view, width = self._scene.board, min(self._console.width - 1, _PANEL_WIDTH)
        art = self._art
        body = [art.draw(view, width - 4)] if art else []
        if hint := self._hint():
            body += [Text(), hint] if body else [hint]
        return Panel(
            Group(*body),
            ROUNDED,
            title=plain_text(art.title(view) if art else "voicehost", "bold"),
            title_align="left",
            subtitle=plain_text(as_line(self._invitation), "dim") if self._invitation else None,
            subtitle_align="right",
            border_style="cyan",
            width=width,
        )

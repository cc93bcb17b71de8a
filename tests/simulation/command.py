"""The installed `voicehost` command, driven through its standard input and its events."""

import json
import queue
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any, Self

from voicehost.decks.library import builtin_deck

VOICEHOST = str(Path(sys.executable).parent / "voicehost")
EGGHEADS = ("play", "eggheads", "--eggheads", "Ann,Bob", "--challengers", "Cal,Dee")
EGO = ("play", "ego", "--players", "Ann,Bob,Cal")
_PATIENCE = 120

Fields = dict[str, Any]


def run(*arguments: str, lines: str = "", prefix: tuple[str, ...] = ()) -> tuple[int, list[Fields], str]:
    """Typed play with all its input given at once: the exit status, the events and the terminal's text."""
    command = [*prefix, VOICEHOST, *arguments, "--text", "--port", "0", "--events", "-"]
    done = subprocess.run(command, input=lines, capture_output=True, text=True, timeout=_PATIENCE)
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()], done.stderr


class Running:
    def __init__(self, *arguments: str, prefix: tuple[str, ...] = (), **options: Any) -> None:
        self.events: list[Fields] = []
        self._arrivals: queue.SimpleQueue[Fields | None] = queue.SimpleQueue()
        self.process = subprocess.Popen(
            [*prefix, VOICEHOST, *arguments, "--bind", "127.0.0.1", "--port", "0", "--events", "-"],
            **{"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, **options},
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()

    def kill(self) -> None:
        """Afterwards `events` holds all that it announced."""
        self.process.kill()
        self.process.wait()
        self._reader.join()
        while not self._arrivals.empty():
            if event := self._arrivals.get():
                self.events.append(event)

    def type(self, line: str) -> None:
        assert self.process.stdin
        self.process.stdin.write(f"{line}\n".encode())
        self.process.stdin.flush()

    def until(self, *names: str) -> Fields:
        while event := self._arrivals.get(timeout=_PATIENCE):
            self.events.append(event)
            if event["event"] in names:
                return event
        raise AssertionError(f"The host ended before {names}; its last events were {self.events[-5:]}")

    def all(self, name: str) -> list[Fields]:
        return [event for event in self.events if event["event"] == name]

    def _read(self) -> None:
        assert self.process.stdout
        for line in self.process.stdout:
            if line.endswith(b"\n"):
                self._arrivals.put(json.loads(line))
        self._arrivals.put(None)


def typed_reply(host: Running, waiting: Fields, choice: int) -> str:
    """Some acceptable line for a prompt of either game; `choice` varies it."""
    options = host.all("question")[-1]["options"] if host.all("question") else []
    if waiting["for"] == "keypad":
        return str(choice % 2 + 1)
    if waiting["for"] == "answer":
        return (
            f"final answer, the {('first', 'second', 'third')[choice % 3]} one"
            if options
            else _free_answer(host, choice)
        )
    return {"order": "first", "player": "the first one", "yes_no": "yes"}[waiting["for"]]


def _free_answer(host: Running, choice: int) -> str:
    answers = {card.question: card.answer for card in builtin_deck().quiz}
    return f"final answer, {answers[host.all('question')[-1]['text']]}" if choice % 2 else "we pass"

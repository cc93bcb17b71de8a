"""The one loop that plays a simulated table: players answer each `waiting` event of any kind of host."""

from collections.abc import Callable, Iterator
from typing import Any, Protocol

Fields = dict[str, Any]
"""One event, as `--events` writes it."""

_MOST_PROMPTS = 600


class Host(Protocol):
    def news(self) -> list[Fields]:
        """Waits until the host wants input, and returns its events since the last call."""


class Players(Protocol):
    def reply(self, news: list[Fields]) -> list[str]:
        """Returns what to say, an utterance at a time; or nothing, once they have finished playing."""


def turns(host: Host, players: Players) -> Iterator[list[str]]:
    """Yields each of the players' replies for the caller to deliver, until they have finished."""
    for _ in range(_MOST_PROMPTS):
        if not (reply := players.reply(news := host.news())):
            return
        yield reply
    raise AssertionError(f"The game never ended. Its last events were {news}")


def play(host: Host, players: Players, deliver: Callable[[str], object]) -> None:
    """Plays to the end, with `deliver` typing or speaking each utterance."""
    for reply in turns(host, players):
        for words in reply:
            deliver(words)


def named(events: list[Fields], name: str) -> list[Fields]:
    return [event for event in events if event["event"] == name]

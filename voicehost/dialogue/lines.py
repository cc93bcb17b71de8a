"""The host's lines, from the `host.toml` files of prompts/."""

import functools
import random
import tomllib
from collections.abc import Iterable

from voicehost.language.text.spoken import Respellings
from voicehost.paths import PROMPTS
from voicehost.protocol.effects import Say


@functools.cache
def all_wordings() -> dict[str, tuple[str, ...]]:
    """Returns each line's wordings, by "table.key"."""
    wordings = {}
    for path in sorted(PROMPTS.rglob("host.toml")):
        for table, lines in tomllib.loads(path.read_text(encoding="utf-8")).items():
            for key, wording in lines.items():
                wordings[f"{table}.{key}"] = (wording,) if isinstance(wording, str) else tuple(wording)
    return wordings


class Lines:
    """Formats lines, using all of a line's wordings before it repeats one."""

    def __init__(self, seed: int) -> None:
        chance = random.Random(seed)
        self._next = {key: chance.randrange(len(wordings)) for key, wordings in all_wordings().items()}

    def __call__(self, key: str, respellings: Respellings = (), /, **slots: object) -> Say:
        line = self.upcoming(key, respellings, **slots)
        self._next[key] = (self._next[key] + 1) % len(all_wordings()[key])
        return line

    def upcoming(self, key: str, respellings: Respellings = (), /, **slots: object) -> Say:
        """Returns the next wording without using it up."""
        return Say(all_wordings()[key][self._next[key]].format(**slots), respellings)


def words(key: str, /, **slots: object) -> str:
    """Formats a fragment or label that has only one wording."""
    return all_wordings()[key][0].format(**slots)


def counted(number: int, noun: str) -> str:
    return words(f"count.{noun}" if number == 1 else f"count.{noun}s", number=number)


def listed(items: Iterable[str], joint: str = "and") -> str:
    *others, last = list(items) or [""]
    return words(f"list.{joint}", others=", ".join(others), last=last) if others else last

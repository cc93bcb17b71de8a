"""Turns the fields of `Settings` into a command's options."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

from voicehost.app.settings import Settings


def with_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command an option for each field of `Settings`, and hands it all of them as `settings`."""
    own = [p for p in inspect.signature(command).parameters.values() if p.name != "settings"]
    shared = inspect.signature(Settings).parameters.values()

    @functools.wraps(command)
    def gathered(**given: Any) -> None:
        command(settings=Settings(**{p.name: given.pop(p.name) for p in shared}), **given)

    gathered.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
    gathered.__annotations__ = {parameter.name: parameter.annotation for parameter in (*own, *shared)}
    return gathered

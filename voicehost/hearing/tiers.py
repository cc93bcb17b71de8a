"""Chooses the best second pass that this machine can finish inside the pause before a ruling."""

import contextlib
import os
import time
from collections.abc import Callable
from enum import StrEnum, auto
from typing import TYPE_CHECKING

import msgspec

from voicehost import json_files, models, paths

if TYPE_CHECKING:  # The command line needs `Tier` without waiting for NumPy.
    from voicehost.hearing.decision.interpreter import SecondPass

BUDGET_SECS = 0.8
"""Of the one-second pause. The rest is for noticing a "no, wait" that began meanwhile."""
_MIN_MEMORY_FOR_BASE = 1.7e9  # A 2 GB machine, less what its firmware keeps.
_TYPICAL_CANDIDATES = (
    "I think it's Paris.",
    "I think it's Rome.",
    "I think it's Madrid.",
    "I think it's home.",
)
_TRANSCRIBING_SHARE = 0.2  # Of the whole. It can't be timed on noise, where the transcript has any length.


class Tier(StrEnum):
    """Best first. The first two add that size of Whisper to Vosk."""

    BASE = auto()
    TINY = auto()
    VOSK = auto()


class _Timings(msgspec.Struct):
    format: int = 1
    secs: dict[str, float] = {}


def allowed(named: Tier | None, second_opinion: bool | None, by_default: bool) -> list[Tier]:
    """Returns the tiers that the options allow, best first. The last is used however slow it is."""
    if named:
        return [named]
    if not (by_default if second_opinion is None else second_opinion):
        return [Tier.VOSK]
    return [
        *([Tier.BASE] if _has_memory_for_base() else []),
        Tier.TINY,
        *([] if second_opinion else [Tier.VOSK]),
    ]


def choose(
    tiers: list[Tier], load: Callable[[Tier], "SecondPass"], notice: Callable[[str], None]
) -> "SecondPass | None":
    """Returns the first that loads and is quick enough, or None for Vosk alone. Each is timed only once."""
    failure = None
    for tier in (tier for tier in tiers if tier != Tier.VOSK):
        is_optional = tier != tiers[-1]
        if is_optional and timings().get(tier, 0) > BUDGET_SECS:
            continue
        try:
            second_pass = load(tier)
        except models.ModelError as error:
            failure = failure or error
            continue
        if not is_optional or (timings().get(tier) or _measure(tier, second_pass)) <= BUDGET_SECS:
            break
        del second_pass  # Or two would be in memory at once.
    else:
        second_pass = None
    if failure:
        notice(f"{failure} The host will hear less well in a noisy room.")
    return second_pass


def timings() -> dict[str, float]:
    """Returns the seconds that each tier measured so far takes for an utterance."""
    try:
        return json_files.read(paths.downloads() / "timings.json", _Timings, 1).secs
    except (OSError, ValueError, json_files.NewerFormat):
        return {}


def forget_timings() -> None:
    _save({})


def _measure(tier: Tier, second_pass: "SecondPass") -> float:
    """Times an utterance in processor time, so that a machine that is busy today isn't marked down."""
    import numpy as np

    noise = np.random.default_rng(0).normal(0, 1000, 32_000).astype(np.float32)
    runs = []
    for _ in range(3):
        began = time.process_time()
        second_pass.rescorer.encode(noise).score(_TYPICAL_CANDIDATES)
        runs.append((time.process_time() - began) / (1 - _TRANSCRIBING_SHARE))
    _save(timings() | {tier.value: round(min(runs), 3)})
    return min(runs)


def _save(secs: dict[str, float]) -> None:
    with contextlib.suppress(OSError):  # With a read-only models folder it is measured at each start.
        json_files.write(paths.downloads() / "timings.json", _Timings(secs=secs))


def _has_memory_for_base() -> bool:
    return (
        os.name != "posix" or os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") >= _MIN_MEMORY_FOR_BASE
    )

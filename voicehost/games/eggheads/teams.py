"""Divides a family into two fair teams."""

import random

from voicehost.language.text.phrases import vocabulary

_ADULT, _GRANDPARENT = 40, 70


def likely_age(name: str, ages: dict[str, int]) -> int:
    """Returns the age, or a guess at it: only children's are asked for."""
    is_grandparent = not vocabulary("grandparents").isdisjoint(name.lower().split()[:1])
    return ages.get(name, _GRANDPARENT if is_grandparent else _ADULT)


def fair_teams(ages: dict[str, int], chance: random.Random) -> tuple[list[str], list[str]]:
    """Deals the players out from the oldest down, in the order A, B, B, A. Each team keeps its seating."""
    ranked = sorted(chance.sample(list(ages), len(ages)), key=lambda name: -ages[name])
    first = ranked[::4] + ranked[3::4]
    return [name for name in ages if name in first], [name for name in ages if name not in first]

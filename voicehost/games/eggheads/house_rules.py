"""The two house rules: a lock-in on every question, and junior questions for children."""

from collections.abc import Sequence
from dataclasses import replace

from voicehost.decks.cards import Level
from voicehost.dialogue.ages import ask_childrens_ages
from voicehost.dialogue.stage import Stage

INTENTS = ("lock_in_on", "lock_in_off", "junior_on", "junior_off")


def switch(stage: Stage, intent: str) -> None:
    on, old = intent.endswith("_on"), stage.household
    stage.save(replace(old, junior=on) if intent.startswith("junior") else replace(old, lock_in=on))
    stage.say(f"eggheads.{intent}")


async def ask_missing_ages(stage: Stage, players: Sequence[str]) -> None:
    unknown = [name for name in players if name not in stage.known_ages(players)]
    if stage.household.junior and isinstance(ages := await ask_childrens_ages(stage, unknown), dict):
        stage.save(stage.household.with_ages(ages, stage.today()))


def level_for(stage: Stage, answering: Sequence[str]) -> Level | None:
    """Returns the level to deal, or None for any. Junior needs all who answer to be children."""
    if not stage.household.junior:
        return None
    all_children = all(stage.household.is_child(name, stage.today()) for name in answering)
    return "junior" if all_children else "standard"

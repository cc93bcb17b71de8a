"""Sets up Eggheads by voice: the teams, which is which, and the game's length."""

from voicehost.decks.cards import Deck, QuizCard
from voicehost.dialogue.asking import ask, prefer
from voicehost.dialogue.game import Lineup
from voicehost.dialogue.lines import listed, words
from voicehost.dialogue.prompt import Prompt
from voicehost.dialogue.roll_call import ask_ages, gather_names
from voicehost.dialogue.stage import Stage
from voicehost.games.eggheads import house_rules
from voicehost.games.eggheads.dealing import subjects_of
from voicehost.games.eggheads.rules import SPACES, Setup, first_team_is_older
from voicehost.language.meaning import Said
from voicehost.protocol.effects import Wants

Teams = tuple[tuple[str, ...], tuple[str, ...]]


async def set_up(stage: Stage, deck: Deck, lineup: Lineup | None) -> Setup:
    stage.commands |= dict.fromkeys(house_rules.INTENTS, lambda said: house_rules.switch(stage, said.intent))
    if lineup:
        eggheads, challengers = lineup.groups
        spaces = lineup.length or SPACES["standard"]
    else:
        same = await _same_teams(stage)
        sides, ages = (same, {}) if same else await _assign_sides(stage, await _new_teams(stage))
        eggheads, challengers = sides
        stage.show(players=eggheads + challengers)
        spaces = await _ask_length(stage)
        # Saved only now, so that restarting set-up can mend a misheard age.
        stage.save(stage.household.with_ages(ages, stage.today()))
        if not same or stage.household.junior is None:
            await house_rules.offer_junior(stage, eggheads + challengers)
    stage.save(stage.household.with_lineup("eggheads", (eggheads, challengers)))
    return Setup(eggheads, challengers, subjects_of(deck.of(QuizCard)), spaces)


async def _same_teams(stage: Stage) -> Teams | None:
    if "eggheads" not in stage.household.lineups:
        return None
    eggheads, challengers = stage.household.lineups["eggheads"]
    line = stage.line("eggheads.same_teams", eggheads=listed(eggheads), challengers=listed(challengers))
    return (eggheads, challengers) if await prefer(stage, line, default=True) else None


async def _new_teams(stage: Stage) -> Teams:
    first = await gather_names(stage, stage.line("eggheads.first_team"))
    second = await gather_names(stage, stage.line("eggheads.second_team"), taken=first)
    smaller, larger = sorted((first, second), key=len)
    if spare := (len(larger) - len(smaller)) // 2:
        movers = larger[-spare:]
        line = stage.line("eggheads.uneven", more=len(larger), fewer=len(smaller), names=listed(movers))
        if await prefer(stage, line, default=False):
            del larger[-spare:]
            smaller += movers
    return tuple(first), tuple(second)


async def _assign_sides(stage: Stage, teams: Teams) -> tuple[Teams, dict[str, int]]:
    """Returns the Eggheads and the Challengers, and any newly learnt ages."""
    first, second = teams
    known = stage.known_ages(first + second)
    if any(name not in known for name in first + second):
        stage.say("eggheads.ages")
    reply = await ask_ages(stage, first + second, frozenset({"eggheads_are"}))
    ages = reply if isinstance(reply, dict) else {}
    if ages:
        years = [[ages[name] for name in team] for team in teams]
        first_are_eggheads = first_team_is_older(years[0], years[1], stage.chance)
        older, younger = sorted(map(sum, years), reverse=True)
        stage.say("eggheads.toss" if older == younger else "eggheads.older", older=older, younger=younger)
    elif isinstance(reply, Said) and reply.name in first + second:
        first_are_eggheads = reply.name in first
    else:
        line = stage.line("eggheads.are_they", name=first[0])
        first_are_eggheads = await prefer(stage, line, default=True)
    sides = (first, second) if first_are_eggheads else (second, first)
    stage.say("eggheads.sides", name=sides[0][0])
    return sides, {name: age for name, age in ages.items() if name not in known}


async def _ask_length(stage: Stage) -> int:
    prompt = Prompt(
        Wants.LENGTH,
        (stage.line("eggheads.length"),),
        stage.line("eggheads.length_hint", **SPACES),
        intents=frozenset({*SPACES, "dont_mind"}),
        replies=tuple(words(f"reply.{length}") for length in SPACES),
        tries=4,
    )
    reply = await ask(stage, prompt)
    return SPACES.get(reply.intent if isinstance(reply, Said) else "", SPACES["standard"])

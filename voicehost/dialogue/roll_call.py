"""Asks for the players' names and ages. Every path ends, however badly the host hears."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from voicehost.dialogue.asking import ask, confirm, pick, prefer
from voicehost.dialogue.lines import listed, words
from voicehost.dialogue.prompt import Prompt, Reply
from voicehost.dialogue.stage import Stage
from voicehost.language.expectation import Names, Number, Spelling
from voicehost.language.meaning import Counted, Named, Said
from voicehost.language.phrase_weights import nicknames
from voicehost.language.text.phonetic_keys import sound_alike
from voicehost.protocol.effects import Say, Wants
from voicehost.protocol.scene import Pad, PadKind

_MISHEARD = frozenset({"wrong_name", "misheard", "undo"})
_NAME_TRIES = 2
_NICKNAMES_OFFERED = 3
_FALLBACKS = frozenset({"spell", "nickname"})
_NOBODY_ELSE = frozenset({"done", "no"})


async def gather_names(stage: Stage, opening: Say, taken: Sequence[str] = (), fewest: int = 1) -> list[str]:
    """Collects names, one or several at a time, until the players say that is everyone."""
    names: list[str] = []
    latest: list[str] = []
    lines: tuple[Say, ...] = (opening,)
    mistakes_by_place: Counter[int] = Counter()
    while True:
        enough = len(names) >= fewest
        stage.show(players=(*taken, *names))
        intents = _FALLBACKS | (_MISHEARD | _NOBODY_ELSE | {"yes"} if names else frozenset())
        reply = await ask(stage, _name_prompt(stage, lines, intents, enough))
        intent = reply.intent if isinstance(reply, Said) else None
        if enough and intent in _NOBODY_ELSE:
            return names
        if enough and reply is None and not await confirm(stage, stage.line("names.anyone_left")):
            return names
        if intent in _NOBODY_ELSE or intent == "yes":
            lines = (stage.line("names.next" if intent == "yes" else "names.too_few"),)
            continue
        if intent in _MISHEARD:
            names, latest = names[: -max(1, len(latest))], []
            mistakes_by_place[len(names)] += 1
            if mistakes_by_place[len(names)] < _NAME_TRIES:
                lines = (stage.line("names.again"),)
                continue
        latest = await _distinct_names(stage, reply, [*taken, *names])
        names += latest
        greeting = (stage.line("names.hello", names=listed(latest)),) if latest else ()
        lines = (*greeting, stage.line("names.anyone_else" if len(names) >= fewest else "names.who_else"))


async def ask_newcomer(stage: Stage, line: Say, taken: Sequence[str], heard: str | None = None) -> str | None:
    """Returns a newcomer's name, asking unless it was `heard`; None if nobody is joining."""
    reply: Reply = Named((heard,)) if heard else None
    if not heard:
        reply = await ask(stage, _name_prompt(stage, (line,), _FALLBACKS | _NOBODY_ELSE, enough=False))
    if isinstance(reply, Said) and reply.intent in _NOBODY_ELSE:
        return None
    first = Named(reply.names[:1]) if isinstance(reply, Named) else reply
    return next(iter(await _distinct_names(stage, first, taken)), None)


async def ask_ages(
    stage: Stage, names: Sequence[str], intents: frozenset[str] = frozenset()
) -> dict[str, int] | Said | None:
    """Returns everyone's age, asking for unknown ones; else the intent said instead, or None."""
    ages = stage.known_ages(names)
    unknown = [name for name in names if name not in ages]
    told: dict[str, int] = {}
    echo: tuple[Say, ...] = ()
    while len(told) < len(unknown):
        prompt = Prompt(
            Wants.AGE,
            (stage.line("ages.ask_next" if told else "ages.ask", name=unknown[len(told)]),),
            stage.line("ages.hint"),
            Number(),
            intents | {"skip"} | (_MISHEARD if told else frozenset()),
            lead_in=echo,
            pad=Pad(PadKind.TEXT, label=words("label.age")),
            replies=(words("reply.skip"),),
            tries=3,
        )
        match await ask(stage, prompt):
            case Counted(age):
                told[unknown[len(told)]] = age
                echo = (stage.line("ages.echo", age=age),)
            case Said(intent) if intent in _MISHEARD:
                told.popitem()
                echo = (stage.line("ages.again"),)
            case Said() as instead:
                return instead
            case _:
                return None
    stage.do(*echo)
    return ages | told


def _name_prompt(stage: Stage, lines: tuple[Say, ...], intents: frozenset[str], enough: bool) -> Prompt:
    return Prompt(
        Wants.NAME,
        lines,
        stage.line("names.hint_or_done" if enough else "names.hint"),
        Names(),
        intents,
        pad=Pad(PadKind.TEXT, label=words("label.name")),
        replies=(words("reply.done"),) if enough else (),
        tries=_NAME_TRIES,
    )


async def _distinct_names(stage: Stage, reply: Reply, taken: Sequence[str]) -> list[str]:
    """Returns the reply's names, falling back on spelling or a nickname for a miss or a homophone."""
    if not isinstance(reply, Named):
        if isinstance(reply, Said) and reply.intent == "nickname":
            return [await _offer_nickname(stage, taken)]
        return [await _ask_spelling(stage, stage.line("names.spell"), taken)]
    names: list[str] = []
    for name in reply.names:
        others = [*taken, *names]
        if not (twin := _homophone(name, others)):
            names.append(name)
        elif twin != name or await prefer(stage, stage.line("names.second", name=name), default=False):
            names.append(await _ask_spelling(stage, stage.line("names.alike", name=name, twin=twin), others))
    return names


async def _ask_spelling(stage: Stage, line: Say, taken: Sequence[str]) -> str:
    prompt = Prompt(
        Wants.NAME,
        (line,),
        stage.line("names.spell_hint"),
        Spelling(),
        frozenset({"nickname"}),
        pad=Pad(PadKind.TEXT, label=words("label.name")),
        replies=(words("reply.nickname"),),
        tries=_NAME_TRIES,
    )
    for _ in range(_NAME_TRIES):
        reply = await ask(stage, prompt)
        if not isinstance(reply, Named):
            break
        name = reply.names[0]
        if twin := _homophone(name, taken):
            stage.say("names.still_alike", twin=twin)
            break
        if await prefer(stage, stage.line("names.spelled", name=name), default=False):
            return name
        prompt = replace(prompt, lines=(stage.line("names.spell_again"),))
    return await _offer_nickname(stage, taken)


async def _offer_nickname(stage: Stage, taken: Sequence[str]) -> str:
    free = [name for name in nicknames() if not _homophone(name, [*taken, *stage.household.people])]
    numbered = (words("names.numbered", number=number) for number in range(1, len(taken) + 4))
    offered = [*free, *(name for name in numbered if name not in taken)][:_NICKNAMES_OFFERED]
    line = stage.line("names.nickname", options=listed(offered, "or"))
    return await pick(stage, Wants.NAME, line, offered) or offered[0]


def _homophone(name: str, others: Sequence[str]) -> str | None:
    alike = (other for other in others if other.casefold() == name.casefold() or sound_alike(name, other))
    return next(alike, None)

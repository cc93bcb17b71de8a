"""Learning who is playing: names and ages. Every path ends, whatever the host can make out."""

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

MISHEARD = frozenset({"wrong_name", "misheard", "undo"})
_NAME_TRIES = 2
_NICKNAMES_OFFERED = 3
_OTHER_WAYS = frozenset({"spell", "nickname"})
_NOBODY_ELSE = frozenset({"done", "no"})


async def gather_names(stage: Stage, opening: Say, taken: Sequence[str] = (), fewest: int = 1) -> list[str]:
    """Takes names, several at a time or one by one, until the players say that is everyone."""
    names: list[str] = []
    latest: list[str] = []
    lines: tuple[Say, ...] = (opening,)
    mistakes_by_place: Counter[int] = Counter()
    while True:
        enough = len(names) >= fewest
        stage.show(players=(*taken, *names))
        intents = _OTHER_WAYS | (MISHEARD | _NOBODY_ELSE | {"yes"} if names else frozenset())
        reply = await ask(stage, _name_prompt(stage, lines, intents, enough))
        intent = reply.intent if isinstance(reply, Said) else None
        if enough and intent in _NOBODY_ELSE:
            return names
        if enough and reply is None and not await confirm(stage, stage.line("names.anyone_left")):
            return names
        if intent in _NOBODY_ELSE or intent == "yes":
            lines = (stage.line("names.next" if intent == "yes" else "names.too_few"),)
            continue
        if intent in MISHEARD:
            names, latest = names[: -max(1, len(latest))], []
            mistakes_by_place[len(names)] += 1
            if mistakes_by_place[len(names)] < _NAME_TRIES:
                lines = (stage.line("names.again"),)
                continue
        latest = await _names_in(stage, reply, [*taken, *names])
        names += latest
        greeting = (stage.line("names.hello", names=listed(latest)),) if latest else ()
        lines = (*greeting, stage.line("names.anyone_else" if len(names) >= fewest else "names.who_else"))


async def one_name(stage: Stage, line: Say, taken: Sequence[str], heard: str | None = None) -> str | None:
    """A newcomer's name, which may have been `heard` already; None if there is no newcomer after all."""
    reply: Reply = Named((heard,)) if heard else None
    if not heard:
        reply = await ask(stage, _name_prompt(stage, (line,), _OTHER_WAYS | _NOBODY_ELSE, enough=False))
    if isinstance(reply, Said) and reply.intent in _NOBODY_ELSE:
        return None
    first = Named(reply.names[:1]) if isinstance(reply, Named) else reply
    return next(iter(await _names_in(stage, first, taken)), None)


async def ask_ages(
    stage: Stage, names: Sequence[str], ways_out: frozenset[str] = frozenset()
) -> dict[str, int] | Said | None:
    """Everyone's age, asking only those that are unknown; or what was said instead of one."""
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
            ways_out | {"skip"} | (MISHEARD if told else frozenset()),
            lead_in=echo,
            pad=Pad(PadKind.TEXT, label=words("label.age")),
            replies=(words("reply.skip"),),
            tries=3,
        )
        match await ask(stage, prompt):
            case Counted(age):
                told[unknown[len(told)]] = age
                echo = (stage.line("ages.echo", age=age),)
            case Said(intent) if intent in MISHEARD:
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


async def _names_in(stage: Stage, reply: Reply, taken: Sequence[str]) -> list[str]:
    """The reply's names, each sounding unlike the rest; or one name got some other way."""
    if not isinstance(reply, Named):
        if isinstance(reply, Said) and reply.intent == "nickname":
            return [await _nickname(stage, taken)]
        return [await _spelled(stage, stage.line("names.spell"), taken)]
    names: list[str] = []
    for name in reply.names:
        others = [*taken, *names]
        if not (twin := _twin(name, others)):
            names.append(name)
        elif twin != name or await prefer(stage, stage.line("names.second", name=name), default=False):
            names.append(await _spelled(stage, stage.line("names.alike", name=name, twin=twin), others))
    return names


async def _spelled(stage: Stage, line: Say, taken: Sequence[str]) -> str:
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
        if twin := _twin(name, taken):
            stage.say("names.still_alike", twin=twin)
            break
        if await prefer(stage, stage.line("names.spelled", name=name), default=False):
            return name
        prompt = replace(prompt, lines=(stage.line("names.spell_again"),))
    return await _nickname(stage, taken)


async def _nickname(stage: Stage, taken: Sequence[str]) -> str:
    free = [name for name in nicknames() if not _twin(name, [*taken, *stage.household.people])]
    numbered = (words("names.numbered", number=number) for number in range(1, len(taken) + 4))
    offered = [*free, *(name for name in numbered if name not in taken)][:_NICKNAMES_OFFERED]
    line = stage.line("names.nickname", options=listed(offered, "or"))
    return await pick(stage, Wants.NAME, line, offered) or offered[0]


def _twin(name: str, others: Sequence[str]) -> str | None:
    alike = (other for other in others if other.casefold() == name.casefold() or sound_alike(name, other))
    return next(alike, None)

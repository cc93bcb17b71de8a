"""Loads what players may say from prompts/: the templates, which it expands, and the examples."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum, auto
from functools import cache
from typing import Any

import hassil
from hassil.errors import MissingRuleError
from hassil.parser import ParseError
from hassil.sample import sample_sentence

from voicehost.language.text.sentence import Words, normalise
from voicehost.paths import PROMPTS

START = "start_"
"""With a game's name, the intent that starts it."""


class Reach(StrEnum):
    """When an intent's phrases count, as phrases.toml defines it."""

    ALWAYS = auto()
    ADDRESSED = auto()


@cache
def load() -> dict[str, Any]:
    """Returns the shared file, merged with each game's."""
    merged = tomllib.loads((PROMPTS / "phrases.toml").read_text(encoding="utf-8"))
    for path in sorted(PROMPTS.glob("*/phrases.toml")):
        for section, entries in tomllib.loads(path.read_text(encoding="utf-8")).items():
            merged[section] |= entries
    return merged


@cache
def examples() -> dict[str, list[str]]:
    """Returns each intent's example sentences, and those of "talk" and "answer"."""
    found: dict[str, list[str]] = {}
    for path in sorted([*PROMPTS.glob("examples/*.txt"), *PROMPTS.glob("*/examples.txt")]):
        _, *sections = re.split(r"(?m)^\[(\w+)\]$", path.read_text(encoding="utf-8"))
        for intent, lines in zip(sections[::2], sections[1::2], strict=True):
            found.setdefault(intent, []).extend(re.findall(r"(?m)^[^#\n].*", lines))
    return found


@cache
def everyday_words() -> Counter[str]:
    """Counts the words that the examples write in lower case, so "will" but not "Peru"."""
    text = " ".join(line for lines in examples().values() for line in lines)
    return Counter(word.replace("'", "") for word in re.findall(r"(?<![\w'])[a-z][a-z']*", text))


def sentences(templates: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(text for template in templates for text in expand(template, _rules())))


def expand(template: str, rules: dict[str, hassil.Sentence]) -> tuple[str, ...]:
    """Returns every sentence that a hassil template matches, or raises ValueError."""
    try:
        texts = sample_sentence(_parse(template), expansion_rules=rules, expand_lists=False)
        return tuple(dict.fromkeys(" ".join(text.split()) for text in texts))
    except MissingRuleError as error:
        raise ValueError(f"Bad phrase template {template!r}: {error}") from None


def _parse(template: str) -> hassil.Sentence:
    try:
        # hassil yields an optional's empty form last, but the grammar's weights need it first.
        return hassil.parse_sentence(template.replace("[", "[|"))
    except (ParseError, AssertionError) as error:  # It asserts that no group is empty.
        raise ValueError(f"Bad phrase template {template!r}: {error}") from None


@cache
def _rules() -> dict[str, hassil.Sentence]:
    return {name: _parse(rule) for name, rule in load()["rules"].items()}


def as_words(sentence: str) -> Words:
    return normalise(sentence.replace("}'s", "}").split())


@cache
def listed(section: str, name: str) -> tuple[str, ...]:
    return sentences(load()[section][name])


@cache
def listed_words(section: str, name: str) -> frozenset[Words]:
    return frozenset(map(as_words, listed(section, name)))


@cache
def intent_sentences(intent: str, reach: Reach) -> tuple[str, ...]:
    return sentences(load()["intents"].get(intent, {}).get(reach, ()))


def check_intents(intents: frozenset[str]) -> None:
    if unknown := intents - load()["intents"].keys() - examples().keys():
        raise KeyError(f"prompts/ has no template or example for {', '.join(sorted(unknown))}")


def in_file_order(intents: frozenset[str]) -> list[str]:
    check_intents(intents)
    return [intent for intent in load()["intents"] if intent in intents]


@cache
def vocabulary(name: str) -> frozenset[str]:
    return frozenset(load()["words"][name].split())


def is_small(word: str) -> bool:
    return word in vocabulary("small") or word in ("not", "no", "or")


def is_repeatable(word: str) -> bool:
    """True if the word is fit to say back to a child."""
    return _unrepeatable().fullmatch(word) is None


@cache
def _unrepeatable() -> re.Pattern[str]:
    return re.compile(f"(?:{'|'.join(vocabulary('unrepeatable')).replace('*', '.*')})'?s?")


def cue_phrases() -> list[str]:
    return [text for role in load()["cues"] for text in listed("cues", role)]


@cache
def cue_words() -> frozenset[str]:
    return frozenset(word for text in cue_phrases() for word in text.split())


@cache
def first_names() -> tuple[str, ...]:
    """Returns names, family titles and nicknames, the commoner spelling of each sound first."""
    lines = (PROMPTS / "names.txt").read_text(encoding="utf-8").splitlines()
    names = [name for line in lines if not line.startswith("#") for name in line.split()]
    return tuple(dict.fromkeys([*names, *load()["nicknames"]]))


def is_grown_up(name: str) -> bool:
    """True for Mum or Uncle Pete."""
    return not (vocabulary("parents") | vocabulary("grandparents")).isdisjoint(name.lower().split()[:1])


def is_first_name(word: str) -> bool:
    return word.lower() in _lower_names()


@cache
def _lower_names() -> frozenset[str]:
    return frozenset(name.lower() for name in first_names())

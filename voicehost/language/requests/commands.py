"""Matches an utterance against the phrases of the expected intents."""

import re
from dataclasses import replace
from functools import cache, lru_cache

from voicehost.language.answers.names import known_player, new_name
from voicehost.language.answers.numbers import minutes_in
from voicehost.language.expectation import Expectation
from voicehost.language.meaning import Said
from voicehost.language.text import phrases
from voicehost.language.text.likeness import vocabulary_of
from voicehost.language.text.phonetic_keys import sound_key
from voicehost.language.text.phrases import Reach
from voicehost.language.text.scanning import after_correction, ngram_ranges
from voicehost.language.text.sentence import UNKNOWN, Sentence, Words
from voicehost.language.text.typos import autocorrected

_SLOTS = ("{player}", "{minutes}", "{name}")
_MAX_SLOT = 6
_MAX_PADDING = 3
_YES = frozenset({"yes", "yeah", "yep", "yup", "aye"})
_NO = frozenset({"no", "nope", "nah"})
_DENIALS = _NO | {"not", "never", "but", "or", "if"}
_REPORTING = frozenset(
    {"say", "said", "saying", "do", "did", "was", "were", "had", "after", "before", "my", "his", "her"}
)
"""Amid talk, these make a command's words a story or a plan: "you have to say start"."""
_BROAD = frozenset({"yes", "no", "repeat"})
"""These give way to any other intent that fits: "yes, read the options again"."""
_OPPOSED = {"yes": _NO | {"wait", "hang", "sorry"}, "no": _YES}


def whole_command(sentence: Sentence, expectation: Expectation, addressed: bool) -> Said | None:
    """Returns the intent whose phrase is the whole utterance, give or take "um" and "please"."""
    table = _table(expectation.intents, addressed)
    corrected = tuple(_homophone(word, expectation.intents, addressed) for word in sentence.words)
    if sentence.typed and addressed:
        known = [*_words_of(expectation.intents, addressed), *sorted(vocabulary_of(*expectation.players))]
        ordinary = [word for word in corrected if phrases.is_small(word) or phrases.is_first_name(word)]
        corrected = autocorrected(replace(sentence, words=corrected), known + ordinary).words
    for words in dict.fromkeys((sentence.words, corrected)):
        for start, end in _cores(words, addressed):
            core, padding = words[start:end], (*words[:start], *words[end:])
            # Beside a phrase of several words, one unknown word is a cough rather than a conversation.
            if not addressed and padding.count(UNKNOWN) > (len(core) > 1):
                continue
            intent = table.get(core)
            said = Said(intent) if intent else _with_slot(sentence, start, core, table, expectation.players)
            if said and _OPPOSED.get(said.intent, frozenset()).isdisjoint(padding):
                return said
    return None


def gist_command(sentence: Sentence, expectation: Expectation, max_extra: int) -> Said | None:
    """Returns the intent whose key words occur, amid small talk and at most `max_extra` others."""
    text = "".join(f"{word} " for word in sentence.words)
    found: list[tuple[bool, int, str]] = []
    for intent in phrases.in_file_order(expectation.intents):
        matches = filter(None, (pattern.fullmatch(text) for pattern in _gists(intent)))
        for gaps in ("".join(match.groups()).split() for match in matches):
            if _harmless(gaps, intent, max_extra, expectation.overhearing):
                found.append((intent in _BROAD, len(gaps), intent))
    return Said(min(found)[2]) if found else None


def corrected_command(sentence: Sentence, expectation: Expectation) -> Said | None:
    """Returns the command after a correction ("second, no, first"), unless it is yes or no."""
    rest = replace(sentence, words=sentence.words[after_correction(sentence.words) :])
    said = whole_command(rest, expectation, addressed=True) if rest != sentence else None
    return said if said and said.intent not in _OPPOSED else None


def _harmless(gaps: list[str], intent: str, max_extra: int, overheard: bool) -> bool:
    if overheard and not _REPORTING.isdisjoint(gaps):
        return False
    if intent == "no":
        return not {*gaps} & {*_YES, "1", "idea", "clue", "wait", "maybe"}
    if _DENIALS & {*gaps} or (intent == "yes" and "wait" in gaps):
        return False
    familiar = phrases.vocabulary("small") | _padding_words() | {"what", "game"}
    return intent == "yes" or sum(word not in familiar for word in gaps) <= max_extra


@cache
def _padding_words() -> frozenset[str]:
    return frozenset(word for phrase in _padding(True) for word in phrase)


@cache
def _padding(addressed: bool) -> frozenset[Words]:
    always = phrases.listed_words("padding", "always") | {(UNKNOWN,)}
    return always | phrases.listed_words("padding", "addressed") if addressed else always


def _cores(words: Words, addressed: bool) -> list[tuple[int, int]]:
    """Returns every range that has only padding around it, longest first."""
    padded = [
        (start, end)
        for start, end in ngram_ranges(words, _MAX_PADDING)
        if words[start:end] in _padding(addressed)
    ]
    starts, ends = {0}, {len(words)}
    for start, end in padded:
        if start in starts:
            starts.add(end)
    for start, end in reversed(padded):
        if end in ends:
            ends.add(start)
    cores = [(start, end) for start in sorted(starts) for end in ends if start < end]
    return sorted(cores, key=lambda core: core[0] - core[1])


def _with_slot(
    sentence: Sentence, offset: int, core: Words, table: dict[Words, str], players: Words
) -> Said | None:
    for slot in _SLOTS:
        for start, end in ngram_ranges(core, _MAX_SLOT):
            if not (intent := table.get((*core[:start], slot, *core[end:]))):
                continue
            words = core[start:end]
            if slot == "{minutes}" and (minutes := minutes_in(words)):
                return Said(intent, number=minutes)
            if slot != "{minutes}" and (name := known_player(words, players)):
                return Said(intent, name)
            if slot == "{name}" and words == (UNKNOWN,):
                return Said(intent)
            if slot == "{name}" and (name := new_name(sentence.quote(offset + start, offset + end))):
                return Said(intent, name)
    return None


@lru_cache(maxsize=4096)
def _homophone(word: str, intents: frozenset[str], addressed: bool) -> str:
    """Returns the word of a phrase that this one sounds like, as "pause" for "paws", or else itself."""
    known = _words_of(intents, addressed)
    if word in known or len(word) < 4 or phrases.is_small(word) or phrases.is_first_name(word):
        return word
    return next((near for near in known if sound_key(near) == sound_key(word)), word)


@lru_cache(maxsize=64)
def _words_of(intents: frozenset[str], addressed: bool) -> dict[str, None]:
    return dict.fromkeys(
        word for phrase in _table(intents, addressed) for word in phrase if word not in _YES | _NO
    )


@lru_cache(maxsize=64)
def _table(intents: frozenset[str], addressed: bool) -> dict[Words, str]:
    reaches = (Reach.ALWAYS, Reach.ADDRESSED) if addressed else (Reach.ALWAYS,)
    ordered = reversed(phrases.in_file_order(intents))
    return {words: intent for intent in ordered for reach in reaches for words in _phrases(intent, reach)}


@cache
def _phrases(intent: str, reach: Reach) -> tuple[Words, ...]:
    return tuple(map(phrases.as_words, phrases.intent_sentences(intent, reach)))


@cache
def _gists(intent: str) -> tuple[re.Pattern[str], ...]:
    return tuple(
        re.compile("".join(r"((?:\S+ )*)" if word == "..." else f"{re.escape(word)} " for word in words))
        for words in _phrases(intent, Reach.GIST)
    )

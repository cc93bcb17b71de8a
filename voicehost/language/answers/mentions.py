"""Finds where an utterance names an option: by its words, a part of them, its letter or its position."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache

from voicehost.language.expectation import Choice
from voicehost.language.text import phrases
from voicehost.language.text.likeness import aliases, as_number, resembles, same_phrase, wordings
from voicehost.language.text.numerals import is_number
from voicehost.language.text.phrases import is_small, vocabulary
from voicehost.language.text.scanning import Fit, Role, Span, ngram_ranges, occurrences
from voicehost.language.text.sentence import UNKNOWN, Sentence, Words

LETTER_HOMOPHONES = {"ay": "a", "be": "b", "bee": "b", "see": "c", "sea": "c", "dee": "d"}
_MAX_PART = 4
_SLACK = 3
"""How many words more or fewer than an option has may still be the whole of it: "U S A" and "USA"."""

_Options = Sequence[Sequence[Words]]
_Owners = dict[tuple[int, int, Fit], set[int]]


def option_mentions(sentence: Sentence, choice: Choice) -> list[Span]:
    """Returns every candidate mention, overlapping or not."""
    words = sentence.words
    options = [wordings(option, choice.say) for option in choice.options]
    own = whole_mentions(words, _with_aliases(choice)) + _parts(words, options)
    if sentence.typed:  # A typed "b" is no bee.
        letters = {word for forms in options for form in forms for word in form if len(word) == 1}
        own = [span for span in own if len("".join(span.said)) > 1 or span.said[0] in letters]
    return own + [_resolve(pointer, own) for pointer in _pointers(words, len(options))]


@lru_cache(maxsize=16)
def _with_aliases(choice: Choice) -> _Options:
    """Returns each option's wordings and unambiguous aliases: no "America" beside South America."""
    options = [wordings(option, choice.say) for option in choice.options]
    taken = {
        form[start:end] for forms in options for form in forms for start, end in ngram_ranges(form, len(form))
    }
    names = [aliases(option) for option in choice.options]
    return [
        (*forms, *(name for name in own if name not in taken and sum(name in each for each in names) == 1))
        for forms, own in zip(options, names, strict=True)
    ]


def whole_mentions(words: Words, options: _Options) -> list[Span]:
    """Finds spans that match a whole option."""
    found: _Owners = defaultdict(set)
    for index, forms in enumerate(options):
        for form in forms:
            for start, end in ngram_ranges(words, len(form) + _SLACK):
                said = words[start:end]
                if len(said) >= len(form) - _SLACK and UNKNOWN not in said and same_phrase(said, form):
                    found[start, end, Fit.WHOLE if said == form else Fit.ALIKE].add(index)
    return _to_spans(words, found)


@cache
def pointer_phrases(count: int) -> tuple[tuple[str, int], ...]:
    """Returns each phrase for a letter or position among `count` options, with its option."""
    table = phrases.load()["pointers"]
    templates = [*enumerate(table["letters"][:count]), *enumerate(table["positions"][:count])]
    templates += [(count - 1, table["last"])] * (count > 0) + [(1, table["middle"])] * (count == 3)
    return tuple((text, option) for option, entry in templates for text in phrases.sentences(entry))


def _parts(words: Words, options: _Options) -> list[Span]:
    found: _Owners = defaultdict(set)
    for index, forms in enumerate(options):
        parts = _all_parts(tuple(forms))
        for start, end in ngram_ranges(words, _MAX_PART):
            said = words[start:end]
            for part, fit in parts.items():
                if said == part or (
                    len(said) == len(part) and _allows_fuzzy(said, part) and same_phrase(said, part)
                ):
                    found[start, end, fit].add(index)
            if not any(map(is_small, said)) and any(resembles(said, form) for form in (*forms, *parts)):
                found[start, end, Fit.NEAR].add(index)
    return _to_spans(words, found)


@lru_cache(maxsize=64)
def _all_parts(forms: tuple[Words, ...]) -> dict[Words, Fit]:
    return {part: fit for form in forms for part, fit in _parts_of(form)}


def _parts_of(form: Words) -> Iterator[tuple[Words, Fit]]:
    if len(form) == 1 and re.fullmatch(r"1[5-9][2-9]\d", form[0]):
        yield (form[0][2:],), Fit.PART  # "Eighty-four" for 1984.
    for start, end in ngram_ranges(form, _MAX_PART):
        part = form[start:end]
        if start and is_number(part[0]) and form[start - 1] in ("dollars", "pounds", "euros"):
            continue  # $1.50 is not fifty.
        if len(part) == len(part[0]) == 1 and part[0].isalpha():
            # Vitamin C claims its letter; Arthur C Clarke and the B B C don't.
            if end == len(form) > 1 and len(form[-2]) > 1:
                yield part, Fit.PART
        elif part != form and not vocabulary("links").issuperset(part):
            vague = all(
                is_small(word) or word in vocabulary("titles") or word in ("new", "great") for word in part
            )
            unsigned = form[start - 1 : start] == ("minus",)
            yield part, Fit.VAGUE if vague or unsigned else Fit.PART


def _allows_fuzzy(said: Words, part: Words) -> bool:
    """True if a fuzzy match is allowed. "C" alone is the letter, and no part of the Red Sea."""
    return len(part[0]) == 1 or not any(is_small(word) or len(word) == 1 for word in said)


def _to_spans(words: Words, found: _Owners) -> list[Span]:
    spans = []
    for (start, end, fit), owners in found.items():
        spans.append(Span(start, end, Role.ANSWER, words[start:end], frozenset(owners), fit))
        # "The second" is Henry the Second's own words before it is a position.
        if start and words[start - 1] == "the" and is_number(words[start]):
            spans.append(
                replace(spans[-1], start=start - 1, said=words[start - 1 : end], fit=min(fit, Fit.PART))
            )
    return spans


def _pointers(words: Words, count: int) -> Iterator[Span]:
    heard = tuple(LETTER_HOMOPHONES.get(word) or as_number(word) for word in words)
    for start, end, option in occurrences(heard, _pointer_table(count)):
        yield Span(start, end, Role.ANSWER, words[start:end], frozenset({option}), Fit.POINTER)


def _resolve(pointer: Span, own: list[Span]) -> Span:
    """Resolves "number two" or "the second one" when an option contains those words."""
    said = pointer.said
    end = pointer.end - (len(said) > 1 and said[-1] == "1" and said[-2] != "number")
    rivals = [s for s in own if s.fit >= Fit.PART and pointer.start <= s.start and s.end <= end]
    if not rivals or {"option", "choice"} & {*said}:
        return pointer
    rival = max(rivals, key=lambda span: span.fit)
    if said[0] in ("number", "letter", "answer"):
        return replace(pointer, answers=rival.answers, fit=Fit.PART)
    return replace(pointer, answers=pointer.answers | rival.answers)


@cache
def _pointer_table(count: int) -> dict[Words, int]:
    return {phrases.as_words(text): option for text, option in pointer_phrases(count)}

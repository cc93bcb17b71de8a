"""Filters out everyday words that only look like mentions of an option."""

from dataclasses import replace

from voicehost.language.answers.mentions import LETTER_HOMOPHONES
from voicehost.language.text.numerals import is_number
from voicehost.language.text.phrases import is_small, vocabulary
from voicehost.language.text.scanning import Fit, Role, Span
from voicehost.language.text.sentence import NUMBER_HOMOPHONES, Sentence, Words

_EVERYDAY = frozenset({*LETTER_HOMOPHONES, *NUMBER_HOMOPHONES, "a", "1", "1th", "2th", "last", "middle"})
_COUNTING = frozenset({"all", "both", "those", "these", "other", "another", "am"})
_SEPARATING = frozenset({Role.CORRECT, Role.EITHER, Role.NEGATE, Role.LOCK, Role.COMMIT})


def drop_false_mentions(sentence: Sentence, spans: list[Span], option_count: int) -> list[Span]:
    spans = _drop_spelling_aids(spans)
    for is_false in (_completes_a_name, _is_accidental):
        spans = [
            Span(span.start, span.end, Role.WORD, span.said) if is_false(sentence, spans, at) else span
            for at, span in enumerate(spans)
        ]
    return _drop_shared_words(_merge(sentence, spans), option_count)


def is_everyday(said: Words) -> bool:
    return (len(said) == 1 and said[0] in _EVERYDAY) or all(map(is_small, said))


def _drop_spelling_aids(spans: list[Span]) -> list[Span]:
    """Drops "for Bertie" from "B for Bertie"."""
    for at, (letter, link, aid) in enumerate(zip(spans, spans[1:], spans[2:], strict=False)):
        if (
            letter.answers
            and link.said == ("for",)
            and aid.role == Role.WORD
            and aid.said[0][0] == letter.said[-1]
        ):
            return [*spans[: at + 1], *spans[at + 3 :]]
    return spans


def _neighbours(sentence: Sentence, spans: list[Span], at: int) -> tuple[Span | None, Span | None]:
    """Returns the spans on either side, or None across a pause."""
    span = spans[at]
    before = spans[at - 1] if at and span.start not in sentence.pauses else None
    after = spans[at + 1] if at + 1 < len(spans) and span.end not in sentence.pauses else None
    return before, after


def _completes_a_name(sentence: Sentence, spans: list[Span], at: int) -> bool:
    """True if a position or letter is part of a name: "Henry the second", "vitamin B"."""
    span = spans[at]
    if span.fit != Fit.POINTER or (len(span.said) > 1 and span.said[-1] == "1"):
        return False
    before, after = _neighbours(sentence, spans, at)
    beside = (before, after) if is_number(span.said[-1]) else (before,)
    return any(other and other.fit in (Fit.PART, Fit.VAGUE) for other in beside)


def _is_accidental(sentence: Sentence, spans: list[Span], at: int) -> bool:
    """True for the likes of "the first time", "I see" and "it's a tricky one"."""
    span = spans[at]
    if span.role != Role.ANSWER or not (span.fit == Fit.POINTER or is_everyday(span.said)):
        return False
    before, after = _neighbours(sentence, spans, at)
    runs_on = after is not None and after.role == Role.WORD and after.said[0] not in ("then", "the", "and")
    if span.fit == Fit.POINTER and sentence.word_before(span.start) in _COUNTING and is_number(span.said[0]):
        return True
    if span.said == ("a",) and before and after and after.said[0] in vocabulary("hesitations"):
        return before.role != Role.COMMIT  # "It's a, um…" has yet to say what.
    if not is_everyday(span.said):
        return runs_on and span.said[-1] in ("1th", "2th", "3th", "last", "middle", "top", "a")
    if runs_on or (after and _continues(after)) or _is_out_of_place(spans, at):
        return True
    if before and before.role in (Role.WORD, Role.REMARK) and before.said[0] not in ("the", "answer", "say"):
        return True
    return any(_absorbs(sentence, spans, at, other) for other in range(len(spans)) if other != at)


def _is_out_of_place(spans: list[Span], at: int) -> bool:
    """True for a homophone such as "to be" amid other words, or "first" in talk of locking in."""
    span = spans[at]
    if span.fit == Fit.WHOLE:
        return False
    if span.said[0] in NUMBER_HOMOPHONES:
        return any(s.role in (Role.ANSWER, Role.WORD) and s.said != ("the",) for s in spans if s != span)
    roles = {other.role for other in spans[:at]}
    return {Role.MUSE, Role.LOCK} <= roles or (at > 0 and spans[at - 1].said + span.said == ("to", "be"))


def _continues(after: Span) -> bool:
    is_new_clause = after.role == Role.FILLER and len(after.said) > 1 and after.said[0] not in ("i", "is")
    return after.role == Role.REMARK or is_new_clause


def _absorbs(sentence: Sentence, spans: list[Span], at: int, other: int) -> bool:
    """True if another mention absorbs this one: the "a" of "a tiger", the "one" of "the Rome one"."""
    rival = spans[other]
    if rival.role != Role.ANSWER or (
        is_everyday(rival.said) and (rival.fit < Fit.ALIKE or rival.said[0] in _EVERYDAY)
    ):
        return False
    first, last = sorted((at, other))
    parted = any(span.role in _SEPARATING for span in spans[first + 1 : last])
    return not parted and spans[first].end not in sentence.pauses


def _merge(sentence: Sentence, spans: list[Span]) -> list[Span]:
    """Merges adjacent mentions of one option, such as "John" and "Kennedy"."""
    merged: list[Span] = []
    for span in spans:
        last = merged[-1] if merged and span.start not in sentence.pauses else None
        if last and last.answers & span.answers and Fit.POINTER not in (last.fit, span.fit):
            fit = Fit.NEAR if Fit.NEAR in (last.fit, span.fit) else max(last.fit, span.fit)
            merged[-1] = Span(
                last.start, span.end, Role.ANSWER, last.said + span.said, last.answers & span.answers, fit
            )
        else:
            merged.append(span)
    return merged


def _drop_shared_words(spans: list[Span], option_count: int) -> list[Span]:
    """Makes filler of words that every option has, if another span is more specific."""
    if not any(0 < len(span.answers) < option_count for span in spans):
        return spans
    return [
        replace(span, role=Role.FILLER, answers=frozenset()) if len(span.answers) == option_count else span
        for span in spans
    ]

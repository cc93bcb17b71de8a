"""Tells locking in from talk about locking in."""

from itertools import pairwise

from voicehost.language.text.scanning import Role, Span
from voicehost.language.text.sentence import Sentence

_MODALS = frozenset({"would", "could", "might", "may", "should"})
_QUOTING = frozenset({"to", "say", "says", "saying", "said", "shout", "words"})
_NOUN_MARKERS = frozenset({"for", "of", "about", "after", "without", "your", "their", "his", "her"})
_AUXILIARIES = frozenset({"have", "are", "am", "is"})
_CONSULTING = frozenset({"shall", "should", "do", "are", "can", "what"})
_LEAD_INS = frozenset({Role.FILLER, Role.AGREE, Role.TURN, Role.CORRECT})


def is_only_mentioned(sentence: Sentence, spans: list[Span], at: int) -> bool:
    """True for "I'd lock in Rome", "stop saying final answer" and "they locked in Rome"."""
    lock = spans[at]
    before = sentence.word_before(lock.start)
    if before and spans[at - 1].role in (Role.COMMIT, Role.ANSWER):
        return False
    if lock.said[0] in ("locked", "locking"):
        follows_talk = before not in _AUXILIARIES and spans[at - 1].role not in _LEAD_INS
        is_subject = any(a.answers and b.said[0] in _MODALS | {"is"} for a, b in pairwise(spans[at:]))
        return is_subject or (bool(before) and follows_talk)
    is_supposed = any(span.said[0] in _MODALS and not span.answers for span in spans[at + 1 : at + 2])
    return before in _MODALS | _QUOTING | _NOUN_MARKERS or (
        is_supposed and not any(s.answers for s in spans[:at])
    )


def is_question_to_team(sentence: Sentence, spans: list[Span]) -> bool:
    """True if a lock-in is a question: "lock in Rome?" or "final answer Rome, do you think"."""
    if spans[-1].role in (Role.LOCK, Role.ANSWER):
        return sentence.text.rstrip().endswith("?")
    last = next((s for s in reversed(spans) if s.role in (Role.LOCK, Role.ANSWER, Role.MUSE)), spans[-1])
    return last.role == Role.MUSE and last.said[0] in _CONSULTING and len(sentence.words) - last.end < 2

"""Tells locking in from talk about locking in."""

from itertools import pairwise

from voicehost.language.text.scanning import Role, Span
from voicehost.language.text.sentence import Sentence

_SUPPOSING = frozenset({"would", "could", "might", "may", "should"})
_QUOTING = frozenset({"to", "say", "says", "saying", "said", "shout", "words"})
_OWNING = frozenset({"for", "of", "about", "after", "without", "your", "their", "his", "her"})
_BEING = frozenset({"have", "are", "am", "is"})
_CONSULTING = frozenset({"shall", "should", "do", "are", "can", "what"})
_LEAD_INS = frozenset({Role.FILLER, Role.AGREE, Role.TURN, Role.CORRECT})


def is_only_mentioned(sentence: Sentence, spans: list[Span], at: int) -> bool:
    """As in "I'd lock in Rome", "stop saying final answer" and "they locked in Rome"."""
    lock = spans[at]
    before = sentence.word_before(lock.start)
    if before and spans[at - 1].role in (Role.COMMIT, Role.ANSWER):
        return False
    if lock.said[0] in ("locked", "locking"):
        follows_talk = before not in _BEING and spans[at - 1].role not in _LEAD_INS
        is_subject = any(p.answers and q.said[0] in _SUPPOSING | {"is"} for p, q in pairwise(spans[at:]))
        return is_subject or (bool(before) and follows_talk)
    is_supposed = any(span.said[0] in _SUPPOSING and not span.answers for span in spans[at + 1 : at + 2])
    return before in _SUPPOSING | _QUOTING | _OWNING or (
        is_supposed and not any(p.answers for p in spans[:at])
    )


def asks_the_team(sentence: Sentence, spans: list[Span]) -> bool:
    """Whether a lock-in ends as a question: "lock in Rome?" or "final answer Rome, do you think"."""
    if spans[-1].role in (Role.LOCK, Role.ANSWER):
        return sentence.text.rstrip().endswith("?")
    last = next(
        (span for span in reversed(spans) if span.role in (Role.LOCK, Role.ANSWER, Role.MUSE)), spans[-1]
    )
    return last.role == Role.MUSE and last.said[0] in _CONSULTING and len(sentence.words) - last.end < 2

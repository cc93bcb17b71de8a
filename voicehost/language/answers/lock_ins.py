"""Tells locking in from talk about locking in."""

from itertools import pairwise

from voicehost.language.text.scanning import Piece
from voicehost.language.text.sentence import Sentence

_SUPPOSING = frozenset({"would", "could", "might", "may", "should"})
_QUOTING = frozenset({"to", "say", "says", "saying", "said", "shout", "words"})
_OWNING = frozenset({"for", "of", "about", "after", "without", "your", "their", "his", "her"})
_BEING = frozenset({"have", "are", "am", "is"})
_CONSULTING = frozenset({"shall", "should", "do", "are", "can", "what"})


def is_only_mentioned(sentence: Sentence, pieces: list[Piece], at: int) -> bool:
    """As in "I'd lock in Rome", "stop saying final answer" and "they locked in Rome"."""
    lock = pieces[at]
    before = sentence.word_before(lock.start)
    if before and pieces[at - 1].role in ("commit", "answer"):
        return False
    if lock.said[0] in ("locked", "locking"):
        follows_talk = before not in _BEING and pieces[at - 1].role not in (
            "filler",
            "agree",
            "turn",
            "correct",
        )
        is_subject = any(p.answers and q.said[0] in _SUPPOSING | {"is"} for p, q in pairwise(pieces[at:]))
        return is_subject or (bool(before) and follows_talk)
    is_supposed = any(piece.said[0] in _SUPPOSING and not piece.answers for piece in pieces[at + 1 : at + 2])
    return before in _SUPPOSING | _QUOTING | _OWNING or (
        is_supposed and not any(p.answers for p in pieces[:at])
    )


def asks_the_team(sentence: Sentence, pieces: list[Piece]) -> bool:
    """Whether a lock-in ends as a question: "lock in Rome?" or "final answer Rome, do you think"."""
    if pieces[-1].role in ("lock", "answer"):
        return sentence.text.rstrip().endswith("?")
    last = next((piece for piece in reversed(pieces) if piece.role in ("lock", "answer", "muse")), pieces[-1])
    return last.role == "muse" and last.said[0] in _CONSULTING and len(sentence.words) - last.end < 2

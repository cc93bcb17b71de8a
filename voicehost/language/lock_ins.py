"""Tells locking in from talk about locking in."""

from voicehost.language.scanning import Piece
from voicehost.language.sentence import Sentence

_SUPPOSING = frozenset({"would", "could", "might", "may", "should"})
_QUOTING = frozenset({"to", "say", "says", "saying", "said", "shout", "words"})
_CONSULTING = frozenset({"shall", "should", "do", "are", "can"})


def is_only_mentioned(sentence: Sentence, pieces: list[Piece], at: int) -> bool:
    """As in "I'd lock in Rome", "stop saying final answer" and "they locked in Rome"."""
    lock = pieces[at]
    before = sentence.word_before(lock.start)
    if before and pieces[at - 1].role in ("commit", "answer"):
        return False
    if lock.said[0] == "locked":
        return before not in ("", "have", "are", "am", "is") and pieces[at - 1].role not in (
            "filler",
            "agree",
        )
    is_supposed = not _SUPPOSING.isdisjoint(sentence.words[lock.end : lock.end + 1])
    return before in _SUPPOSING | _QUOTING or (is_supposed and not any(p.answers for p in pieces[:at]))


def asks_the_team(sentence: Sentence, pieces: list[Piece]) -> bool:
    """Whether a lock-in ends as a question: "lock in Rome?" or "final answer Rome, do you think"."""
    if pieces[-1].role in ("lock", "answer"):
        return sentence.text.rstrip().endswith("?")
    last = next((piece for piece in reversed(pieces) if piece.role in ("lock", "answer", "muse")), pieces[-1])
    return last.role == "muse" and last.said[0] in _CONSULTING and len(sentence.words) - last.end < 2

"""Sifts the real mentions of options from everyday words that only look like them."""

from dataclasses import replace

from voicehost.language.answers.mentions import LETTER_HOMOPHONES
from voicehost.language.text.numerals import is_number
from voicehost.language.text.phrases import is_small, vocabulary
from voicehost.language.text.scanning import Fit, Piece
from voicehost.language.text.sentence import NUMBER_HOMOPHONES, Sentence, Words

_EVERYDAY = frozenset({*LETTER_HOMOPHONES, *NUMBER_HOMOPHONES, "a", "1", "1th", "2th", "last", "middle"})
_COUNTING = frozenset({"all", "both", "those", "these", "other", "another", "am"})
_SEPARATING = frozenset({"correct", "either", "negate", "lock", "commit"})


def without_false_mentions(sentence: Sentence, pieces: list[Piece], option_count: int) -> list[Piece]:
    pieces = _without_spelling_aids(pieces)
    for is_false in (_completes_a_name, _is_accidental):
        pieces = [
            Piece(piece.start, piece.end, "word", piece.said) if is_false(sentence, pieces, at) else piece
            for at, piece in enumerate(pieces)
        ]
    return _without_common_words(_joined(sentence, pieces), option_count)


def is_everyday(said: Words) -> bool:
    return (len(said) == 1 and said[0] in _EVERYDAY) or all(map(is_small, said))


def _without_spelling_aids(pieces: list[Piece]) -> list[Piece]:
    """Drops "for Bertie" from "B for Bertie"."""
    for at, (letter, link, aid) in enumerate(zip(pieces, pieces[1:], pieces[2:], strict=False)):
        if (
            letter.answers
            and link.said == ("for",)
            and aid.role == "word"
            and aid.said[0][0] == letter.said[-1]
        ):
            return [*pieces[: at + 1], *pieces[at + 3 :]]
    return pieces


def _neighbours(sentence: Sentence, pieces: list[Piece], at: int) -> tuple[Piece | None, Piece | None]:
    """The pieces on either side, where no pause comes between."""
    piece = pieces[at]
    before = pieces[at - 1] if at and piece.start not in sentence.pauses else None
    after = pieces[at + 1] if at + 1 < len(pieces) and piece.end not in sentence.pauses else None
    return before, after


def _completes_a_name(sentence: Sentence, pieces: list[Piece], at: int) -> bool:
    """In "Henry the second" and "vitamin B", the ending is no position or letter."""
    piece = pieces[at]
    if piece.fit != Fit.POINTER or (len(piece.said) > 1 and piece.said[-1] == "1"):
        return False
    before, after = _neighbours(sentence, pieces, at)
    beside = (before, after) if is_number(piece.said[-1]) else (before,)
    return any(other and other.fit in (Fit.PART, Fit.VAGUE) for other in beside)


def _is_accidental(sentence: Sentence, pieces: list[Piece], at: int) -> bool:
    """As in "the first time", "I see" and "it's a tricky one"."""
    piece = pieces[at]
    if piece.role != "answer" or not (piece.fit == Fit.POINTER or is_everyday(piece.said)):
        return False
    before, after = _neighbours(sentence, pieces, at)
    runs_on = after is not None and after.role == "word" and after.said[0] not in ("then", "the", "and")
    if (
        piece.fit == Fit.POINTER
        and sentence.word_before(piece.start) in _COUNTING
        and is_number(piece.said[0])
    ):
        return True
    if piece.said == ("a",) and before and after and after.said[0] in vocabulary("hesitations"):
        return before.role != "commit"  # "It's a, um…" has yet to say what.
    if not is_everyday(piece.said):
        return runs_on and piece.said[-1] in ("1th", "2th", "3th", "last", "middle", "top", "a")
    if runs_on or (after and _continues(after)) or _is_out_of_place(pieces, at):
        return True
    if before and before.role in ("word", "remark") and before.said[0] not in ("the", "answer", "say"):
        return True
    return any(_overshadows(sentence, pieces, at, other) for other in range(len(pieces)) if other != at)


def _is_out_of_place(pieces: list[Piece], at: int) -> bool:
    """Mere homophones such as "to be" count only alone, and "first" not at all in talk about locking in."""
    piece = pieces[at]
    if piece.fit == Fit.WHOLE:
        return False
    if piece.said[0] in NUMBER_HOMOPHONES:
        return any(
            other.role in ("answer", "word") and other.said != ("the",) for other in pieces if other != piece
        )
    roles = {other.role for other in pieces[:at]}
    return {"muse", "lock"} <= roles or (at > 0 and pieces[at - 1].said + piece.said == ("to", "be"))


def _continues(after: Piece) -> bool:
    is_new_clause = after.role == "filler" and len(after.said) > 1 and after.said[0] not in ("i", "is")
    return after.role == "remark" or is_new_clause


def _overshadows(sentence: Sentence, pieces: list[Piece], at: int, other: int) -> bool:
    """In "a tiger" and "the Rome one", the option's words leave nothing for "a" and "one" to mean."""
    rival = pieces[other]
    if rival.role != "answer" or (
        is_everyday(rival.said) and (rival.fit < Fit.ALIKE or rival.said[0] in _EVERYDAY)
    ):
        return False
    first, last = sorted((at, other))
    parted = any(piece.role in _SEPARATING for piece in pieces[first + 1 : last])
    return not parted and pieces[first].end not in sentence.pauses


def _joined(sentence: Sentence, pieces: list[Piece]) -> list[Piece]:
    """Makes one mention of "John" and "Kennedy"."""
    joined: list[Piece] = []
    for piece in pieces:
        last = joined[-1] if joined and piece.start not in sentence.pauses else None
        if last and last.answers & piece.answers and Fit.POINTER not in (last.fit, piece.fit):
            fit = Fit.NEAR if Fit.NEAR in (last.fit, piece.fit) else max(last.fit, piece.fit)
            joined[-1] = Piece(
                last.start, piece.end, "answer", last.said + piece.said, last.answers & piece.answers, fit
            )
        else:
            joined.append(piece)
    return joined


def _without_common_words(pieces: list[Piece], option_count: int) -> list[Piece]:
    """A word that every option has names none of them, once something else does."""
    if not any(0 < len(piece.answers) < option_count for piece in pieces):
        return pieces
    return [
        replace(piece, role="filler", answers=frozenset()) if len(piece.answers) == option_count else piece
        for piece in pieces
    ]

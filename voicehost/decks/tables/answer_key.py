"""Which of a row's options is the right one, when the key may be its words, its letter or its number.

A key of 2 beside the options 4, 3 and 2 could mean either of two. The file's other rows settle that, or
the name of the column; where neither does, the row is skipped.
"""

import re
from collections import Counter
from collections.abc import Iterable

from voicehost.decks.import_result import Unusable
from voicehost.decks.tables.autoformat import without_point_nought
from voicehost.decks.tables.columns import Layout, label_number
from voicehost.decks.text import gist, quoted

_LABEL = re.compile(r"(?:(?:option|answer|choice|opt|ans)[ _]?)?\(?(\d|[a-h])[.):]?", re.I)
_LABELLED = re.compile(r"\(?([1-8a-h])(?:[.):]| -) +(.+)", re.I)
_SEVERAL = re.compile(r"[1-8a-h](?:(?:\s*[,;.&/|+]\s*| and | or | )[1-8a-h])+", re.I)
_AGREEMENT = 0.9
_ENOUGH_ROWS = 12
_LAST = -1


class AnswerKey:
    def __init__(self, layout: Layout, rows: Iterable[tuple[str, list[str]]]) -> None:
        """Learns the file's habit from each row's key and options."""
        self._layout = layout
        self._votes: Counter[str] = Counter()
        self._numbers: Counter[int] = Counter()
        for key, options in rows:
            if key and any(options):
                self._vote(key, options)
        self._hint = layout.key_hint if layout.options else None
        if self._hint != "text" and self._votes["text"] > self._votes["number"] + self._votes["letter"]:
            self._hint = None
        self._first = 0 if layout.first_label == 0 else self._first_number()
        self.counts_from_nought = self._first == 0
        self.options_are_wrong = self._options_are_wrong()
        """The answer has its own column, and the columns named "option" hold only the others."""

    def points_at_options(self, key: str) -> bool:
        """Whether a key with no options beside it is a place among them, and so no answer by itself."""
        label = _label(key)
        return (
            label is not None
            and label in "1234abcd"
            and self._habit("number" if label.isdigit() else "letter")
        )

    def pick(self, key: str, options: list[str], notes: list[str]) -> int:
        """The index of the right option."""
        by_text, label = _by_text(key, options), _label(key)
        if by_text is not None and (label is None or not _could_point(label, options)):
            return by_text
        if label is None:
            return _by_label_and_words(key, options)
        if by_text is not None and self._habit("text"):
            return self._assumed(key, options, by_text, "words", notes)
        position = self._position(label)
        if not 0 <= position < len(options) or not options[position]:
            raise Unusable(f"the right answer is given as {quoted(key)}, and there is no such option")
        kind = "number" if label.isdigit() else "letter"
        doubtful = by_text is not None or _like_the_options(label, options) or self._hint == "text"
        if by_text == position or not doubtful:
            return position
        if self._habit(kind):
            return self._assumed(key, options, position, kind, notes)
        raise Unusable(
            f"{quoted(key)} is ambiguous: it could be the answer itself or mean the option "
            f'{quoted(options[position])}. Name the column "answer text" or "answer {kind}"'
        )

    def _vote(self, key: str, options: list[str]) -> None:
        label, in_options = _label(key), _by_text(key, options) is not None
        if label is None or not _could_point(label, options):
            if in_options:
                self._votes["text"] += 1
            elif not (_SEVERAL.fullmatch(key) or _LABELLED.fullmatch(key)):
                self._votes["apart" if label is None or _like_the_options(label, options) else "astray"] += 1
        elif label.isdigit() and not in_options:
            self._votes["small number" if _like_the_options(label, options) else "number"] += 1
            self._numbers[_LAST if int(label) == len(options) else int(label)] += 1
        elif not in_options and not _like_the_options(label, options):
            self._votes["letter"] += 1

    def _options_are_wrong(self) -> bool:
        layout, apart = self._layout, self._votes["apart"]
        if layout.key_hint or apart <= 0.75 * (self._votes.total() - self._votes["small number"]):
            return False
        return layout.answers[0] < layout.options[0] or (apart >= 3 and len(layout.options) <= 3)

    def _habit(self, kind: str) -> bool:
        """Whether the file gives its keys in this way."""
        if self._hint:
            return kind == ("number" if self._hint == "index" else self._hint)
        votes = {way: self._votes[way] for way in ("text", "letter", "number")}
        # A small number that is missing from options like it may be a slip, but not row after row.
        if self._votes["small number"] >= 3 and not self._votes["apart"]:
            votes["number"] += self._votes["small number"]
        return votes[kind] > 0 and votes[kind] >= _AGREEMENT * sum(votes.values())

    def _first_number(self) -> int | None:
        """What the file calls its first option, if that can be told."""
        noughts, lasts, total = self._numbers[0], self._numbers[_LAST], self._numbers.total()
        either = self._hint == "index" or self._layout.by_program
        if self._hint == "number" or (lasts and lasts >= noughts):
            return 1
        if noughts <= total / 20:
            return None if either and total < _ENOUGH_ROWS else 1
        return 0 if not lasts and (either or total >= _ENOUGH_ROWS) else None

    def _position(self, label: str) -> int:
        if not label.isdigit():
            return label_number(label) - 1
        if self._first is None:
            raise Unusable(
                "it is ambiguous whether the options are counted from 0 or from 1. "
                "Give the right answer as its words or its letter"
            )
        return int(label) - self._first

    def _assumed(self, key: str, options: list[str], index: int, way: str, notes: list[str]) -> int:
        if not self._hint:
            notes.append(
                f"{quoted(key)} was taken as the {way} of {quoted(options[index])}, as in the other rows"
            )
        return index


def _by_label_and_words(key: str, options: list[str]) -> int:
    """Finds "B) Paris", or says why there is no finding the key."""
    if labelled := _LABELLED.fullmatch(key):
        index = _by_text(labelled[2], options)
        if index == label_number(labelled[1].lower()) - 1:
            return index
    parts = re.split(r"\s*[,;|]\s*", key)
    if _SEVERAL.fullmatch(key) or (len(parts) > 1 and all(_by_text(p, options) is not None for p in parts)):
        raise Unusable(f"it has several right answers ({quoted(key)}), and a card has only one")
    raise Unusable(f"the right answer, {quoted(key)}, is not among its options")


def without_labels(options: list[str]) -> list[str]:
    """Takes off "A)", "B)" and so on, which would be wrong once the options were shuffled."""
    if len(options) < 2 or not _LABELLED.fullmatch(options[0]):
        return options
    found = [_LABELLED.fullmatch(option) for option in options if option]
    labels = "".join(sorted(match[1].lower() if match else "?" for match in found))
    if len(labels) < 2 or not ("abcdefgh".startswith(labels) or "12345678".startswith(labels)):
        return options
    return [_LABELLED.sub(r"\2", option) for option in options]


def _by_text(key: str, options: list[str]) -> int | None:
    if key in options:
        return options.index(key)
    wanted = gist(without_point_nought(key))
    return next(
        (i for i, text in enumerate(options) if text and gist(without_point_nought(text)) == wanted), None
    )


def _label(key: str) -> str | None:
    label = _LABEL.fullmatch(without_point_nought(key)) if len(key) < 12 else None
    return label[1].lower() if label and label[1].isascii() else None


def _could_point(label: str, options: list[str]) -> bool:
    return label_number(label) <= len(options)


def _like_the_options(label: str, options: list[str]) -> bool:
    """Whether the key could pass for one more option: a small number or a letter among its like."""
    pattern = r"-?\d\d?(?:[.,]\d+)?" if label.isdigit() else r"[A-Za-z]"
    return any(re.fullmatch(pattern, option) for option in options)

"""Splits a table at its headers, or infers its layout if it has none and the rows leave no doubt."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from voicehost.decks.import_result import DeckError, Outcome, Report
from voicehost.decks.tables.columns import (
    HEADER_SEARCH_ROWS,
    Layout,
    header_strength,
    layout_from_header,
    names_answers,
)
from voicehost.decks.tables.table import Row, Table
from voicehost.decks.text import gist, lower_words, quoted
from voicehost.decks.unkeyed import UnkeyedKinds

_HEADER_WORDS = frozenset({"question", "questions", "question text", "q"})
_ASKING = re.compile(
    r"\?[\"\u201d]?$|^(?:who|what|which|when|where|why|how|name the|in (?:what|which))\b", re.I
)
_ADD_A_HEADER = 'Put a header in the first row, such as "question, answer, wrong1, wrong2".'


@dataclass(frozen=True)
class Section:
    """The rows under one header."""

    layout: Layout
    rows: list[Row]
    where: str


def sections(table: Table, unkeyed: UnkeyedKinds, report: Report) -> Iterator[Section]:
    if table.header is not None:
        yield Section(layout_from_header(table.header, from_fields=True), table.rows, "the file")
        return
    rows = table.rows
    start = _first_header(rows)
    if start is None:
        yield _headerless(table, unkeyed, report)
        return
    for row in rows[:start]:
        if any(cell.endswith("?") for cell in row.cells):
            report(table.where(row), Outcome.SKIPPED, "it is above the header")
    # Rounds are often pasted one under another, each with its header.
    starts = [start, *(index for index in range(start + 1, len(rows)) if _is_later_header(rows[index]))]
    for first, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        yield Section(layout_from_header(rows[first].cells), rows[first + 1 : end], table.where(rows[first]))


def _first_header(rows: list[Row]) -> int | None:
    strengths = [header_strength(row.cells) for row in rows[:HEADER_SEARCH_ROWS]]
    for index, strength in enumerate(strengths):
        # A row of group names, such as "Question" over "Answers", may stand above the real header.
        if strength > 1 and strength >= max(strengths[index : index + 2]):
            return index
    for index, strength in enumerate(strengths):
        # "Questions" by itself is a title if there are columns below it.
        below = rows[index + 1 : index + HEADER_SEARCH_ROWS]
        if strength and _usual_width(below) <= _width(rows[index]):
            return index
    return None


def _is_later_header(row: Row) -> bool:
    return not _HEADER_WORDS.isdisjoint(map(str.lower, row.cells)) and header_strength(row.cells) > 1


def _width(row: Row) -> int:
    return max((index for index, cell in enumerate(row.cells, 1) if cell), default=0)


def _usual_width(rows: list[Row]) -> int:
    widths = Counter(map(_width, rows))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _headerless(table: Table, unkeyed: UnkeyedKinds, report: Report) -> Section:
    rows = table.rows
    if not rows:
        raise DeckError("it is empty.")
    if named := next((row for row in rows[:HEADER_SEARCH_ROWS] if names_answers(row.cells)), None):
        raise DeckError(f'the header in row {named.number} has no column named "question".')
    if not table.sheet and _are_bare_pairs(rows):
        report(table.where(rows[0]), Outcome.NOTE, "with no header, each row was read as question, answer")
        heading = len(rows[0].cells[0].split()) < 3
        return Section(
            Layout(0, width=2, answers=(1,)), _skip_headings(table, int(heading), report), "the file"
        )
    layout = _guessed_layout(rows[:1000], unkeyed)
    first = next(index for index, row in enumerate(rows) if _asks(row, layout.question))
    # Where questions end in a question mark, a first row without one is a title, or a header in other words.
    if first and sum(_asks(row, layout.question) for row in rows[first:]) >= 0.9 * len(rows[first:]):
        rows = _skip_headings(table, first, report)
    return Section(layout, rows, table.where(rows[0]))


def _skip_headings(table: Table, headings: int, report: Report) -> list[Row]:
    for row in table.rows[:headings]:
        report(table.where(row), Outcome.SKIPPED, f"{quoted(' '.join(row.cells))} looks like a heading")
    return table.rows[headings:]


def _are_bare_pairs(rows: list[Row]) -> bool:
    """True of two columns such as "Capital of France, Paris", with few question marks to go by."""
    pairs = [row.cells for row in rows if _width(row) == 2 and not (_asks(row, 0) or _asks(row, 1))]
    longer_first = sum(len(cells[0].split()) > max(2, len(cells[1].split())) for cells in pairs)
    return longer_first >= max(2, len(rows) / 2)


def _asks(row: Row, column: int) -> bool:
    return bool(_ASKING.search(row.cell(column)))


def _guessed_layout(rows: list[Row], unkeyed: UnkeyedKinds) -> Layout:
    filled = Counter(index for row in rows for index, cell in enumerate(row.cells) if cell)
    asking = {index: sum(_asks(row, index) for row in rows) for index in sorted(filled)}
    question = max(asking, key=asking.__getitem__, default=0)
    if asking.get(question, 0) < len(rows) / 3:
        raise DeckError(f"it has no header, and no column reads like questions. {_ADD_A_HEADER}")
    asked = [row for row in rows if _asks(row, question)]
    columns = {index: [row.cell(index) for row in asked] for index in sorted(filled)}
    common = [index for index, cells in columns.items() if sum(map(bool, cells)) >= len(asked) / 2]
    before = [index for index in common if index < question and not _is_numbering(columns[index])]
    after = [index for index in common if index > question]
    width = max(common) + 1
    category = before[0] if before else None
    if not after and any(map(unkeyed.is_complete, columns[question])):
        return Layout(question, width)
    if not after and len(before) == 1:
        return Layout(question, width, answers=(before[0],))
    if not after:
        raise DeckError(f"its questions have no answers beside them. {_ADD_A_HEADER}")
    words_before = all(re.search(r"[^\W\d]", cell) for index in before for cell in columns[index] if cell)
    if len(after) == 1 and len(before) <= 1 and words_before:
        return Layout(question, width, answers=(after[0],), category=category)
    for key in (after[-1], after[0]) if len(after) > 3 and len(before) <= 1 else ():
        options = tuple(index for index in after if index != key)
        if _is_key(columns[key], [columns[index] for index in options]):
            return Layout(question, width, answers=(key,), options=options, category=category)
    raise DeckError(f"it has no header, so nothing says which column holds the right answer. {_ADD_A_HEADER}")


def _is_numbering(cells: list[str]) -> bool:
    numbers = [re.fullmatch(r"(?:q )?(\d{1,6})(?: 0)?", lower_words(cell)) for cell in cells]
    values = [int(number[1]) for number in numbers if number]
    return len(values) == len(cells) and values[0] <= 1 and values == sorted(set(values))


def _is_key(keys: list[str], options: list[list[str]]) -> bool:
    """True if most keys pick one of the options beside them, by its words, letter or number."""
    labels = {*"abcdefgh"[: len(options)], *"12345678"[: len(options)]}
    picks = 0
    for key, *row in zip(keys, *options, strict=True):
        wordy = all(len(option) > 2 and not option.isdigit() for option in row if option)
        picks += bool(key) and (gist(key) in map(gist, row) or (wordy and key.lower() in labels))
    return picks > len(keys) / 2

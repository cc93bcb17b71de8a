"""Reads a household's file into cards, accounting for every row."""

import re
from dataclasses import replace
from pathlib import Path

from voicehost.decks.builtin import builtin_deck
from voicehost.decks.cards import Card, CardKinds, Deck, QuizCard
from voicehost.decks.formats.detect import read_tables
from voicehost.decks.import_result import (
    DeckError,
    ImportResult,
    NoCards,
    Outcome,
    Problem,
    Progress,
    Unusable,
)
from voicehost.decks.subjects import Subjects, subject_from_name
from voicehost.decks.tables.rows import Made, RowReader
from voicehost.decks.tables.sections import sections
from voicehost.decks.tables.table import Table
from voicehost.decks.text import printable, quoted
from voicehost.decks.unkeyed import UnkeyedKinds

_UNNAMED_SHEET = re.compile(r"(?:sheet|tabelle|feuil|hoja|blad|table|round|page)? ?\d*", re.I)


def read_deck(path: Path, kinds: CardKinds, progress: Progress = lambda _stage, _done: None) -> ImportResult:
    """Reads a file of questions in any format. Raises `DeckError` unless some card in it is usable."""
    unkeyed = UnkeyedKinds(kinds)
    gathered = _Gatherer(unkeyed, progress)
    name = printable(str(path))
    try:
        tables = read_tables(path, unkeyed, gathered.problems.append, progress)
        gathered.read(tables, subject_from_name(path.stem))
    except DeckError as error:
        raise DeckError(f"{name}: {error}") from error
    problems = tuple(gathered.problems)
    if not gathered.cards:
        first = next((problem for problem in problems if problem.outcome == Outcome.SKIPPED), None)
        cause = f"At {first.where}, {first.reason}." if first else "There are no questions under its header."
        raise NoCards(f"{name}: it has no usable cards. {cause}", problems)
    return ImportResult(Deck(gathered.cards), problems, tuple(gathered.trimmed))


class _Gatherer:
    def __init__(self, unkeyed: UnkeyedKinds, progress: Progress) -> None:
        self.cards: list[Card] = []
        self.problems: list[Problem] = []
        self.trimmed: list[Problem] = []
        self._unkeyed, self._progress = unkeyed, progress
        self._subjects = Subjects(card.category for card in builtin_deck((QuizCard,)).of(QuizCard))
        self._seen: dict[tuple[str, ...], str] = {}
        self._free_questions: dict[str, str] = {}
        self._rows_read = self._rows_in_all = 0

    def read(self, tables: list[Table], subject: str) -> None:
        if not tables:
            raise DeckError("it is empty.")
        self._rows_in_all = sum(len(table.rows) for table in tables)
        if len(tables) == 1:
            sheets = [self._opened(replace(tables[0], sheet=""))]
        else:
            sheets = [sheet for table in tables if (sheet := self._opened_if_questions(table))]
        for table, readers in sheets:
            named = len(sheets) > 1 and not _UNNAMED_SHEET.fullmatch(table.sheet)
            for reader in readers:
                self._read_rows(table, reader, subject_from_name(table.sheet) if named else subject)

    def _opened(self, table: Table) -> tuple[Table, list[RowReader]]:
        found = sections(table, self._unkeyed, self.problems.append)
        return table, [RowReader(section, self._unkeyed) for section in found]

    def _opened_if_questions(self, table: Table) -> tuple[Table, list[RowReader]] | None:
        """A sheet of notes or scores must not fail the sheets of questions."""
        try:
            if table.hidden:
                raise DeckError("it is hidden")
            return self._opened(table)
        except DeckError as error:
            self.problems.append(
                Problem(f"sheet {quoted(table.sheet)}", Outcome.SKIPPED, str(error).rstrip("."))
            )
            return None

    def _read_rows(self, table: Table, reader: RowReader, subject: str) -> None:
        self.problems += (Problem(reader.where, Outcome.NOTE, remark) for remark in reader.remarks())
        for row in reader.rows:
            try:
                self._keep(reader.read(row, subject), table.where(row))
            except Unusable as reason:
                self.problems.append(Problem(table.where(row), Outcome.SKIPPED, str(reason)))
            self._rows_read += 1
            if self._rows_read % 500 == 0:
                self._progress("Checking", self._rows_read / self._rows_in_all)

    def _keep(self, made: Made, where: str) -> None:
        card = made.card
        if earlier := self._seen.get(identity := card.identity):
            raise Unusable(f"it repeats {earlier}")
        is_free = isinstance(card, QuizCard) and not card.wrong
        if is_free and (earlier := self._free_questions.setdefault(identity[1], where)) != where:
            raise Unusable(f"it asks the same as {earlier} with another answer; use the accept column")
        self.cards.append(self._subjects.respelt(card))
        self._seen[identity] = where
        if made.mends:
            self.problems.append(Problem(where, Outcome.MENDED, "; ".join(made.mends)))
        if made.notes:
            self.problems.append(Problem(where, Outcome.NOTE, "; ".join(made.notes)))
        if made.cut:
            reason = f"cut to three options, without {', '.join(map(quoted, made.cut))}"
            self.trimmed.append(Problem(where, Outcome.MENDED, reason))

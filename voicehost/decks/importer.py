"""Reads a household's file into cards, accounting for every row."""

import re
from dataclasses import replace
from pathlib import Path

from voicehost.decks.builtin import builtin_deck
from voicehost.decks.cards import Deck, EgoCard, QuizCard
from voicehost.decks.formats.detect import read_tables
from voicehost.decks.import_result import DeckError, ImportResult, NoCards, Problem, Progress, Unusable
from voicehost.decks.sameness import Identity, identity
from voicehost.decks.subjects import Subjects, subject_from_name
from voicehost.decks.tables.rows import Made, RowReader
from voicehost.decks.tables.sections import sections
from voicehost.decks.tables.table import Table
from voicehost.decks.text import gist, printable, quoted

_UNNAMED_SHEET = re.compile(r"(?:sheet|tabelle|feuil|hoja|blad|table|round|page)? ?\d*", re.I)


def read_file(path: Path, progress: Progress) -> ImportResult:
    gathered = _Gatherer(progress)
    name = printable(str(path))
    try:
        gathered.read(read_tables(path, gathered.problems.append, progress), subject_from_name(path.stem))
    except DeckError as error:
        raise DeckError(f"{name}: {error}") from error
    problems = tuple(gathered.problems)
    if not (gathered.quiz or gathered.ego):
        first = next((problem for problem in problems if problem.outcome == "skipped"), None)
        cause = f"At {first.where}, {first.reason}." if first else "There are no questions under its header."
        raise NoCards(f"{name}: it has no usable cards. {cause}", problems)
    return ImportResult(Deck(tuple(gathered.quiz), tuple(gathered.ego)), problems, tuple(gathered.trimmed))


class _Gatherer:
    def __init__(self, progress: Progress) -> None:
        self.quiz: list[QuizCard] = []
        self.ego: list[EgoCard] = []
        self.problems: list[Problem] = []
        self.trimmed: list[Problem] = []
        self._progress = progress
        self._subjects = Subjects(card.category for card in builtin_deck().quiz)
        self._seen: dict[Identity, str] = {}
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
        return table, [RowReader(section) for section in sections(table, self.problems.append)]

    def _opened_if_questions(self, table: Table) -> tuple[Table, list[RowReader]] | None:
        """A sheet of notes or scores must not fail the sheets of questions."""
        try:
            if table.hidden:
                raise DeckError("it is hidden")
            return self._opened(table)
        except DeckError as error:
            self.problems.append(Problem(f"sheet {quoted(table.sheet)}", "skipped", str(error).rstrip(".")))
            return None

    def _read_rows(self, table: Table, reader: RowReader, subject: str) -> None:
        self.problems += (Problem(reader.where, "note", remark) for remark in reader.remarks())
        for row in reader.rows:
            try:
                self._keep(reader.read(row, subject), table.where(row))
            except Unusable as reason:
                self.problems.append(Problem(table.where(row), "skipped", str(reason)))
            self._rows_read += 1
            if self._rows_read % 500 == 0:
                self._progress("Checking", self._rows_read / self._rows_in_all)

    def _keep(self, made: Made, where: str) -> None:
        card = made.card
        if earlier := self._seen.get(same := identity(card)):
            raise Unusable(f"it repeats {earlier}")
        if isinstance(card, EgoCard):
            self.ego.append(card)
        else:
            if (
                not card.wrong
                and (earlier := self._free_questions.setdefault(gist(card.question), where)) != where
            ):
                raise Unusable(f"it asks the same as {earlier} with another answer; use the accept column")
            subject = self._subjects.spelling(card.category)
            self.quiz.append(card if subject == card.category else replace(card, category=subject))
        self._seen[same] = where
        if made.mends:
            self.problems.append(Problem(where, "mended", "; ".join(made.mends)))
        if made.notes:
            self.problems.append(Problem(where, "note", "; ".join(made.notes)))
        if made.cut:
            reason = f"cut to three options, without {', '.join(map(quoted, made.cut))}"
            self.trimmed.append(Problem(where, "mended", reason))

"""Reads Excel workbooks.

The sheets are streamed through expat here. openpyxl takes 7 s over 50,000 rows, and when it streams it
shows neither merged cells nor formulas that were never calculated.
"""

import io
import posixpath
import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.cell import column_index_from_string, range_boundaries
from openpyxl.utils.escape import unescape

from voicehost.decks.formats.number_formats import format_number
from voicehost.decks.import_result import MAX_COLUMNS, MAX_UNPACKED_MB, DeckError, Progress
from voicehost.decks.tables.autoformat import UNCALCULATED
from voicehost.decks.tables.table import Table, check_row_count
from voicehost.decks.text import printable

_WORKBOOK = "xl/workbook.xml"
_LARGEST_TREE = 20 * 10**6
_OTHER_ARCHIVES = {
    "content.xml": "it is an OpenDocument file. In LibreOffice, use Save As and choose .xlsx or .csv.",
    "Index/Document.iwa": "it is a Numbers file. In Numbers, use File, Export To, and choose Excel or CSV.",
    "xl/workbook.bin": "it is a binary Excel workbook. In Excel, use Save As and choose .xlsx or .csv.",
    "word/document.xml": "it is a Word document. Paste the questions into a spreadsheet, saved as .xlsx.",
}
_PARSE_ERRORS = (
    *(BadZipFile, zlib.error, EOFError, OSError, NotImplementedError, RuntimeError),
    *(expat.ExpatError, ElementTree.ParseError, LookupError, ValueError, TypeError),
)


@dataclass(frozen=True)
class _Book:
    strings: list[str]
    formats: dict[str, str]
    """Number formats by the index of a cell's style."""
    from_1904: bool


def read_workbook(data: bytes, progress: Progress) -> list[Table]:
    """Returns a table for each sheet that has rows."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            _check_archive(archive)
            return _sheets(archive, progress)
    except _PARSE_ERRORS as error:
        raise DeckError("the workbook is damaged or cut short. Open it and save it again.") from error


def _check_archive(archive: ZipFile) -> None:
    names = set(archive.namelist())
    if _WORKBOOK not in names:
        advice = (advice for name, advice in _OTHER_ARCHIVES.items() if name in names)
        raise DeckError(next(advice, "it is an archive, not an .xlsx workbook. Unpack it first."))
    # ZipFile yields no more than the stated sizes, so they can be trusted.
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MB * 10**6:
        raise DeckError(f"unpacked, it is over the limit of {MAX_UNPACKED_MB} MB. Save its sheets as .csv.")


def _sheets(archive: ZipFile, progress: Progress) -> list[Table]:
    workbook = _tree(archive, _WORKBOOK)
    links = _tree(archive, "xl/_rels/workbook.xml.rels")
    paths = {
        link.get("Id"): posixpath.normpath(posixpath.join("/xl", link.attrib["Target"]))[1:] for link in links
    }
    by_kind = {posixpath.basename(link.attrib["Type"]): paths[link.get("Id")] for link in links}
    strings: list[str] = []
    if by_kind.get("sharedStrings") in archive.namelist():
        part = _XmlStream()
        part.on_end["si"] = lambda: strings.append(part.take_text())
        part.parse(archive, by_kind["sharedStrings"], progress)
    book = _Book(
        strings,
        _number_formats(_tree(archive, by_kind["styles"])) if "styles" in by_kind else {},
        any(setting.get("date1904") in ("1", "true") for setting in workbook.findall("{*}workbookPr")),
    )
    tables: list[Table] = []
    sheets = {
        next(paths[value] for name, value in sheet.items() if name.endswith("}id")): sheet
        for sheet in workbook.findall("{*}sheets/{*}sheet[@name]")
        if any(name.endswith("}id") for name in sheet.attrib)
    }
    for path, sheet in sheets.items():
        hidden = sheet.get("state", "visible") != "visible"
        table = Table(sheet=printable(sheet.attrib["name"][:100]), hidden=hidden)
        _SheetStream(book, table).parse(archive, path, progress)
        tables.append(table)
        check_row_count(sum(len(table.rows) for table in tables))
    return [table for table in tables if table.rows]


def _tree(archive: ZipFile, path: str) -> ElementTree.Element:
    if archive.getinfo(path).file_size > _LARGEST_TREE:
        raise DeckError("its styles or its list of sheets are too big to read. Save its sheets as .csv.")
    return ElementTree.fromstring(archive.read(path))


def _number_formats(styles: ElementTree.Element) -> dict[str, str]:
    # Formats 5 to 8 are in the currency of whoever opens the file, which openpyxl takes for dollars.
    codes = {str(number): code.replace('"$"', "") for number, code in BUILTIN_FORMATS.items()}
    for code in styles.findall("{*}numFmts/{*}numFmt"):
        codes[code.attrib["numFmtId"]] = code.attrib["formatCode"]
    used = styles.findall("{*}cellXfs/{*}xf")
    return {str(index): codes.get(style.get("numFmtId", "0"), "General") for index, style in enumerate(used)}


class _XmlStream:
    """Streams one XML part, gathering the text of its `t` and `v` elements."""

    def __init__(self) -> None:
        self._parser = expat.ParserCreate()
        self._parser.buffer_text = True
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.StartDoctypeDeclHandler = self._refuse_entities
        self._pieces: list[str] = []
        self._phonetic = False
        self.on_start: dict[str, Callable[[dict[str, str]], None]] = {}
        self.on_end: dict[str, Callable[[], None]] = {}

    def parse(self, archive: ZipFile, path: str, progress: Progress) -> None:
        size = archive.getinfo(path).file_size
        with archive.open(path) as part:
            while chunk := part.read(1 << 18):
                self._parser.Parse(chunk)
                progress("Reading", part.tell() / size)
        self._parser.Parse(b"", True)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        name = name.rpartition(":")[2] if ":" in name else name
        if name in ("t", "v"):
            self._parser.CharacterDataHandler = None if self._phonetic else self._pieces.append
        elif name == "rPh":
            self._phonetic = True
        elif handler := self.on_start.get(name):
            handler(attributes)

    def _end(self, name: str) -> None:
        name = name.rpartition(":")[2] if ":" in name else name
        if name in ("t", "v"):
            self._parser.CharacterDataHandler = None
        elif name == "rPh":
            self._phonetic = False
        elif handler := self.on_end.get(name):
            handler()

    def take_text(self) -> str:
        text = "".join(self._pieces)
        self._pieces.clear()
        return (unescape(text) if "_x" in text else text).strip()

    def _refuse_entities(self, *_: object) -> None:
        raise ValueError("no spreadsheet declares a document type")


class _SheetStream(_XmlStream):
    def __init__(self, book: _Book, table: Table) -> None:
        super().__init__()
        self._book, self._table = book, table
        self.on_start = {
            "row": self._begin_row,
            "c": self._begin_cell,
            "f": self._formula,
            "mergeCell": self._merge,
        }
        self.on_end = {"row": self._end_row, "c": self._end_cell}
        self._number = self._column = 0
        self._cells: list[str] = []
        self._rows: dict[int, list[str]] = {}
        self._cell: dict[str, str] = {}

    def _begin_row(self, attributes: dict[str, str]) -> None:
        self._number = int(attributes.get("r", self._number + 1))
        self._cells, self._column = [], 0

    def _end_row(self) -> None:
        if self._cells:
            self._rows[self._number] = self._cells
            self._table.add(self._number, self._cells)

    def _begin_cell(self, attributes: dict[str, str]) -> None:
        self._cell = attributes
        address = attributes.get("r")
        self._column = column_index_from_string(address.rstrip("0123456789")) if address else self._column + 1

    def _formula(self, _attributes: dict[str, str]) -> None:
        self._cell["formula"] = "yes"

    def _end_cell(self) -> None:
        if text := self._cell_text(self.take_text()):
            _place(self._cells, self._column, text)

    def _cell_text(self, value: str) -> str:
        kind = self._cell.get("t", "n")
        if not value:
            return UNCALCULATED if "formula" in self._cell and kind != "str" else ""
        if kind == "s":
            return self._book.strings[int(value)]
        if kind == "b":
            return "True" if value in ("1", "true") else "False"
        if kind == "n":
            code = self._book.formats.get(self._cell.get("s", "0"), "General")
            return format_number(value, code, self._book.from_1904)
        return value

    def _merge(self, attributes: dict[str, str]) -> None:
        """Copies a cell that is merged downwards, as a category often is, into each of its rows."""
        if not re.fullmatch(r"[A-Z]+\d+:[A-Z]+\d+", attributes["ref"]):
            return
        column, top, _, bottom = (edge or 0 for edge in range_boundaries(attributes["ref"]))
        if value := "".join(self._rows.get(top, [])[column - 1 : column]):
            for number in range(top + 1, min(bottom, self._number, top + len(self._rows)) + 1):
                _place(self._rows.get(number, []), column, value)


def _place(cells: list[str], column: int, text: str) -> None:
    if column == len(cells) + 1:
        cells.append(text)
    elif column <= MAX_COLUMNS:
        cells += [""] * (column - len(cells))
        cells[column - 1] = text

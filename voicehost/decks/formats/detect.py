"""Detects a file's format from its content, since names mislead, and reads it."""

import re
from pathlib import Path

from voicehost.decks.formats.delimited import read_delimited
from voicehost.decks.formats.encoding import decode
from voicehost.decks.formats.trivia_json import read_json
from voicehost.decks.formats.trivia_text import read_paragraphs
from voicehost.decks.import_result import MAX_FILE_MB, DeckError, Progress, Report
from voicehost.decks.tables.table import Table, check_row_count
from voicehost.decks.text import without_escapes
from voicehost.decks.unkeyed import UnkeyedKinds

_SAVE_AS = "Paste the questions into a spreadsheet and save it as .xlsx or .csv."
_UNSUPPORTED = {
    rb"\xd0\xcf\x11\xe0": "it is an old .xls workbook, or has a password. Save it as plain .xlsx or .csv.",
    rb"%PDF": f"it is a PDF. {_SAVE_AS}",
    rb"\{\\rtf": "it is rich text. Save it as plain text, or from a spreadsheet as .xlsx or .csv.",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a": "it is an archive. Unpack it first.",
    rb"(?i:(?:\xef\xbb\xbf)?\s*<(?:!doctype|html|\?xml|table))": f"it is a web page or XML. {_SAVE_AS}",
}
# Room for paragraphs, and for the million empty rows that Excel sometimes saves.
_LINES_A_ROW = 10
_CODE_FENCE = re.compile(r"^```\w*[ \t]*$", re.M)


def read_tables(path: Path, unkeyed: UnkeyedKinds, report: Report, progress: Progress) -> list[Table]:
    data = _contents(path)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        from voicehost.decks.formats.workbook import read_workbook

        return read_workbook(data, progress)
    for signature, advice in _UNSUPPORTED.items():
        if re.match(signature, data):
            raise DeckError(advice)
    text = _CODE_FENCE.sub("", without_escapes(decode(data, report)))
    if not text.strip():
        raise DeckError("it is empty.")
    check_row_count(text.count("\n") // _LINES_A_ROW)
    return [read_json(text) or read_paragraphs(text) or read_delimited(text, unkeyed)]


def _contents(path: Path) -> bytes:
    if path.is_dir():
        if path.suffix == ".numbers":
            raise DeckError("in Numbers, export it to Excel or CSV.")
        raise DeckError("it is a folder, not a file.")
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_MB * 10**6 + 1)
    except FileNotFoundError as error:
        raise DeckError("there is no such file.") from error
    except OSError as error:
        raise DeckError(f"it can't be opened ({error.strerror}).") from error
    if len(data) > MAX_FILE_MB * 10**6:
        raise DeckError(f"it is over the limit of {MAX_FILE_MB} MB. Split it into smaller files.")
    return data

"""Undoes what spreadsheets do to answers: 1984.0, 1,984, 6 June 1905 for 1984, and 2-Jan for a half."""

import re
from contextlib import suppress
from datetime import date
from decimal import Decimal

from voicehost.decks.import_result import Unusable
from voicehost.decks.text import quoted

UNCALCULATED = "#UNCALCULATED!"
"""Stands for a formula that was saved without its result."""
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)

_BY_ABBREVIATION = {month[:3]: month for month in MONTHS}
_MONTH = "|".join(_BY_ABBREVIATION)
_ERROR = re.compile(r"#(?:NAME\?|N/A|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!|#{4,})|Err:5\d\d")
_FORMULA = re.compile(r"=(?:[A-Z]{2,}\(.*\)|\$?[A-Z]{1,2}\$?\d+(?:[-+*/&].*)?)")
_SUSPECT = re.compile(rf'[-\d]\d*[-.,/E]\d|\d+-(?:{_MONTH})|(?:{_MONTH})-\d|="')
_POINT_ZERO = re.compile(r"(-?\d+(?:,\d{3})*)(?:\.00?|,00?)")
_DECIMAL = re.compile(r"-?\d+[.,]\d+")
_THOUSANDS = re.compile(r"\d{1,3},\d{3}")
_SCIENTIFIC = re.compile(r"\d(?:\.(\d+))?E\+\d\d")
_ISO_DATE = re.compile(r"(\d{4})[-/](\d\d)[-/](\d\d)(?:[ T]00:00(?::00)?(?:\.0+)?Z?)?")
_EARLY_DATE = re.compile(r"\d\d?[/.]\d\d?[/.]190[2-5]")
_DAY_AND_MONTH = re.compile(rf"(\d\d?)-({_MONTH})|({_MONTH})-(\d\d?)")
_WANTS_YEAR = re.compile(r"^when\b|\b(?:what|which) year\b", re.I)
_ASKS_YEAR = re.compile(r"\b(?:what|which|the) year\b", re.I)
_ASKS_DATE = re.compile(r"\b(?:date|day|birthday)\b", re.I)
_ASKS_WHEN = re.compile(r"\b(?:when|date|day|birthday|month|anniversary|born|on\?)", re.I)
_ASKS_AMOUNT = re.compile(r"\bhow (?:many|much)\b|\b(?:fraction|score|ratio|odds|range|signature)\b", re.I)
_EXCEL_EPOCH = date(1899, 12, 30)


def check_calculated(text: str) -> None:
    if text == UNCALCULATED or _FORMULA.fullmatch(text):
        raise Unusable("it holds a formula without its result; open the file in a spreadsheet and save it")
    if _ERROR.fullmatch(text):
        raise Unusable(f"a cell shows the spreadsheet error {quoted(text)}")


def drop_point_zero(text: str) -> str:
    whole = _POINT_ZERO.fullmatch(text)
    return whole[1] if whole else text


def as_typed(answers: list[str], question: str) -> list[str]:
    """Returns one question's right and wrong answers as their writer most likely typed them."""
    if not any(map(_SUSPECT.match, answers)):
        return answers
    whole = [drop_point_zero(answer) for answer in answers]
    # Beside 2.5, a 2.0 was meant.
    if not any(_DECIMAL.fullmatch(answer) and not _THOUSANDS.fullmatch(answer) for answer in whole):
        answers = whole
    return [_restore(answer, question) for answer in answers]


def _restore(answer: str, question: str) -> str:
    if protected := re.fullmatch(r'="(.+)"', answer):
        return protected[1]
    if re.fullmatch(r"[12][,.]\d{3}", answer) and _WANTS_YEAR.search(question):
        return answer[0] + answer[2:]
    if scientific := _SCIENTIFIC.fullmatch(answer):
        if len((scientific[1] or "").rstrip("0")) > 3:
            raise Unusable(f"a spreadsheet has rounded a long number to {answer}; format the cell as text")
        return f"{Decimal(answer):,f}"
    if short := _DAY_AND_MONTH.fullmatch(answer):
        return _day_and_month(short, question)
    if iso := _ISO_DATE.fullmatch(answer):
        with suppress(ValueError):
            return _whole_date(date(*map(int, iso.groups())), question)
    if _EARLY_DATE.fullmatch(answer) and not _ASKS_DATE.search(question):
        raise _date_error(answer)
    return answer


def _whole_date(day: date, question: str) -> str:
    written = f"{day.day} {MONTHS[day.month - 1]} {day.year}"
    serial = (day - _EXCEL_EPOCH).days
    could_be_year = 1000 <= serial <= 2100
    if _ASKS_YEAR.search(question):
        return str(serial if could_be_year else day.year)
    if _ASKS_AMOUNT.search(question) or (could_be_year and not _ASKS_DATE.search(question)):
        raise _date_error(written)
    return written


def _day_and_month(short: re.Match[str], question: str) -> str:
    # Jan-12 may be a day or a year, so only a day that comes first is trusted.
    if not short[1] or not _ASKS_WHEN.search(question) or _ASKS_AMOUNT.search(question):
        raise _date_error(short[0])
    return f"{int(short[1])} {_BY_ABBREVIATION[short[2]]}"


def _date_error(text: str) -> Unusable:
    return Unusable(
        f"a spreadsheet seems to have turned an answer into the date {quoted(text)}; "
        "format the cell as text and type it again"
    )

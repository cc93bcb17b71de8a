"""What each column of a table holds, going by its name."""

import re
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from voicehost.decks.import_result import DeckError
from voicehost.decks.text import keyword, quoted

HEADER_SEARCH_ROWS = 50


class Role(StrEnum):
    QUESTION = auto()
    ANSWER = auto()
    WRONG = auto()
    OPTION = auto()
    ACCEPT = auto()
    CATEGORY = auto()
    LEVEL = auto()
    SAY = auto()
    OTHER = auto()


class KeyForm(StrEnum):
    """How a column's name says that the right answer is given."""

    TEXT = auto()
    LETTER = auto()
    NUMBER = auto()
    INDEX = auto()


_LABEL = r"(?: (?:no |# )?(?P<label>\d\d?|[a-h]))"
_CHOICE = r"(?:answers?|ans|options?|opt|choices?)"
_GIVEN_AS = r"(?: text| letter| number| no| #| index| key| response)?"
# The first pattern that fits decides. Of two columns with one role, the earlier pattern's wins.
_NAMES: tuple[tuple[Role, str], ...] = (
    (
        Role.QUESTION,
        r"(?:the |quiz |trivia |ego )?questions?(?: text| title| stem)?|frage|pregunta|vraag|domanda",
    ),
    (Role.QUESTION, r"q|prompt|clue|stem|front|term"),
    (Role.WRONG, rf"(?:wrong|incorrect|distractors?|decoys?|fake|bad|foils?)(?: {_CHOICE})?{_LABEL}?"),
    (Role.WRONG, rf"false {_CHOICE}{_LABEL}?|other (?:options?|choices?)|(?:false|w) \d"),
    (
        Role.ACCEPT,
        r"(?:also )?accept(?:ed|able|s)?(?: also| answers?)?(?: \d)?|alias(?:es)?(?: \d)?|synonyms?",
    ),
    (Role.ACCEPT, r"(?:alt|alternative|alternate|other right|other correct) answers?|also correct"),
    (
        Role.ANSWER,
        rf"(?:(?:correct|right)(?: {_CHOICE})?|(?:the |true )?(?:answers?|ans)|solutions?|key){_GIVEN_AS}",
    ),
    (Role.ANSWER, r"response|back|definition|antwort|r[eé]ponse|respuesta|antwoord|risposta"),
    (Role.OPTION, rf"(?:possible |answer |multiple )?(?:{_CHOICE}|alternatives?|a|o){_LABEL}(?: text)?"),
    (Role.OPTION, r"(?P<label>[1-8a-h])|(?:answer |multiple )?(?:options|choices)|possible answers"),
    (
        Role.CATEGORY,
        r"(?:question )?(?:category|categories|subject)(?: name)?|cat|kategorie|cat[eé]gor[ií][ea]",
    ),
    (Role.CATEGORY, r"topic|theme|genre|section|round name"),
    (Role.CATEGORY, r"round"),
    (Role.LEVEL, Role.LEVEL),
    (Role.LEVEL, r"difficulty(?: level)?|age group|audience"),
    (Role.SAY, r"say|pronunciation|pronounce"),
    (
        Role.OTHER,
        r"(?:question |q )?(?:#|id|no|nr|num|number|type)|index|time.*|points?|marks?|score|game|kind",
    ),
    (
        Role.OTHER,
        r"notes?|comments?|source|author|date|hints?|tags?|feedback|(?:answer )?explanation|image.*",
    ),
)
_PATTERNS = tuple((role, re.compile(pattern)) for role, pattern in _NAMES)
_OFTEN_MISSPELT = (
    "question",
    "questions",
    "answer",
    "answers",
    "category",
    "correct",
    "incorrect",
    "difficulty",
)
# Templates put advice after the name: "Answer 1 - max 75 characters", "Option 3 (optional)".
_ADVICE = re.compile(r"\s[-\u2013]\s.*|\s*[(\[\n].*", re.S)
_MARKED_RIGHT = re.compile(r"\((?:correct|right)(?: answer)?\)", re.I)
_MARKED_WRONG = re.compile(r"\((?:incorrect|wrong)(?: answer)?\)", re.I)


@dataclass(frozen=True)
class _Column:
    index: int
    name: str
    role: Role | None
    rank: int = 0
    label: int | None = None


@dataclass(frozen=True)
class Layout:
    """Columns by their index from 0."""

    question: int
    width: int
    answers: tuple[int, ...] = ()
    """More than one only where JSON gives a list of right answers."""
    wrong: tuple[int, ...] = ()
    options: tuple[int, ...] = ()
    """Columns among which the right answer lies too, in the order of their labels."""
    first_label: int = 1
    by_program: bool = False
    """The names come from JSON or the like, where counting may start at 0."""
    named_options: bool = False
    """The columns are named "option", as they are for cards with no right answer."""
    accept: tuple[int, ...] = ()
    category: int | None = None
    level: int | None = None
    say: int | None = None
    key_hint: KeyForm | None = None
    lists: frozenset[int] = frozenset()
    """Columns such as `incorrect_answers`, which hold several values or run on past the header's end."""
    unknown: dict[int, str] = field(default_factory=dict)
    """Columns that go unread, with their names."""


def header_strength(cells: list[str]) -> int:
    """How many of a row's cells name a useful column; 0 unless the question is among them."""
    roles = [_meaning(cell)[0] for cell in cells if cell]
    # A row of data can hold "Q" and "A" too, but never beside a question.
    if Role.QUESTION not in roles or any(
        cell.endswith("?") and _meaning(cell)[0] is None for cell in cells[:3]
    ):
        return 0
    return sum(role not in (None, Role.OTHER) for role in roles)


def names_answers(cells: list[str]) -> bool:
    return (
        sum(
            _meaning(cell)[0] in (Role.ANSWER, Role.WRONG, Role.CATEGORY)
            for cell in cells
            if not cell.isdigit()
        )
        > 1
    )


def layout_from_header(names: list[str], *, by_program: bool = False) -> Layout:
    columns = _settled([_Column(index, name, *_meaning(name)) for index, name in enumerate(names)])
    question, answers = _best(columns, Role.QUESTION), _best(columns, Role.ANSWER)
    _check_distinct(question, "the question")
    if not question:
        raise DeckError('no column is named "question".')
    if len({column.name for column in answers}) > 1 or not by_program:
        _check_distinct(answers, "the right answer")
    wrong, options, accept = (_in_order(columns, role) for role in (Role.WRONG, Role.OPTION, Role.ACCEPT))
    category, level, say = (_best(columns, role)[:1] for role in (Role.CATEGORY, Role.LEVEL, Role.SAY))
    used = {*question, *answers, *wrong, *options, *accept, *category, *level, *say}
    return Layout(
        question[0].index,
        width=max(column.index for column in columns if column.name) + 1,
        answers=_indexes(answers),
        wrong=_indexes(wrong),
        options=_indexes(options),
        first_label=0 if options and options[0].label == 0 else 1,
        named_options=bool(options) and all(re.match(r"options?(?: \d|$)", keyword(o.name)) for o in options),
        by_program=by_program,
        accept=_indexes(accept),
        category=category[0].index if category else None,
        level=level[0].index if level else None,
        say=say[0].index if say else None,
        key_hint=_key_hint(answers[0].name) if answers else None,
        lists=frozenset(
            group[0].index for group in (wrong, options) if len(group) == 1 and not group[0].label
        ),
        unknown={
            column.index: column.name
            for column in columns
            if column not in used and column.role != Role.OTHER
        },
    )


def label_number(label: str) -> int:
    """An option's number, or its letter's with A as 1."""
    return int(label) if label.isdigit() else ord(label) - ord("a") + 1


@lru_cache(maxsize=4096)
def _meaning(name: str) -> tuple[Role | None, int, int | None]:
    """The role of a column with this name, how sure that is (lower is surer), and its label."""
    if len(name) > 200 or not name:
        return None, 0, None
    if _MARKED_RIGHT.search(name) or _MARKED_WRONG.search(name):
        return Role.ANSWER if _MARKED_RIGHT.search(name) else Role.WRONG, 0, None
    words = " ".join(map(_respelt, keyword(_ADVICE.sub("", name)).split()))
    words = re.sub(r"^(correct|incorrect|wrong|right|question|answer)(?=answer|option|text)", r"\1 ", words)
    words = re.sub(r"^(option|choice|answer)([a-f])$", r"\1 \2", words)
    for rank, (role, pattern) in enumerate(_PATTERNS):
        if match := pattern.fullmatch(words):
            label = match.groupdict().get("label")
            return role, rank, label_number(label) if label else None
    return None, 0, None


def _respelt(word: str) -> str:
    if len(word) < 5 or re.fullmatch("answer[a-f]", word):
        return word
    near = process.extractOne(word, _OFTEN_MISSPELT, scorer=OSA.distance, score_cutoff=1)
    return near[0] if near else word


def _settled(columns: list[_Column]) -> list[_Column]:
    """Settles the names whose meaning depends on their company."""
    options = [column for column in columns if column.role == Role.OPTION]
    answers = [column for column in columns if column.role == Role.ANSWER]
    changes: dict[_Column, Role] = {}
    if len(options) == 1 and keyword(options[0].name) == "a" and not answers:
        changes = {options[0]: Role.ANSWER}
    elif not options and len({column.name for column in answers}) > 1:
        # In "answers, correct", the first is a list to choose from.
        changes = {column: Role.OPTION for column in answers if keyword(column.name) == "answers"}
    return [_Column(old.index, old.name, changes[old]) if old in changes else old for old in columns]


def _best(columns: list[_Column], role: Role) -> list[_Column]:
    found = [column for column in columns if column.role == role]
    # "Answer text" beside "answer letter" says the same thing more plainly.
    plain = [column for column in found if _key_hint(column.name) in (None, KeyForm.TEXT)] or found
    return [column for column in plain if column.rank == min(other.rank for other in plain)]


def _in_order(columns: list[_Column], role: Role) -> list[_Column]:
    return sorted((column for column in columns if column.role == role), key=lambda column: column.label or 0)


def _indexes(columns: list[_Column]) -> tuple[int, ...]:
    return tuple(column.index for column in columns)


def _check_distinct(columns: list[_Column], what: str) -> None:
    if len(columns) > 1:
        first, second = (f"column {column.index + 1} ({quoted(column.name)})" for column in columns[:2])
        raise DeckError(f"both {first} and {second} could hold {what}. Rename or remove one of them.")


def _key_hint(name: str) -> KeyForm | None:
    words = keyword(name)
    hints: dict[KeyForm, str] = {
        KeyForm.INDEX: r"\bindex\b",
        KeyForm.LETTER: r"\bletter\b|\ba d$",
        # "Correct answer(s)" is Kahoot's and Blooket's name for a column of option numbers.
        KeyForm.NUMBER: r"\b(?:number|no|integer)\b|#|\b1 [3-6]$|^correct answer s\b",
        KeyForm.TEXT: r"\btext\b",
    }
    return next((hint for hint, pattern in hints.items() if re.search(pattern, words)), None)

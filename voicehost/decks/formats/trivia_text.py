"""Reads plain text: OpenTriviaQA's `#Q` and `^`, `Q:` and `A:` lines, or an answer after each "?"."""

import re
from collections.abc import Iterator
from string import ascii_uppercase

from voicehost.decks.tables.table import Table

_OPEN_TRIVIA_QA = re.compile(r"^[ \t]*#Q\b", re.M)
_QUESTION = re.compile(r"^[ \t]*Q(?:uestion)? ?\d*[:.)] ", re.M | re.I)
_ANSWER = re.compile(r"^[ \t]*A(?:nswer)? ?\d*: ?", re.M | re.I)
_OPTION = re.compile(r"([A-H])(?:[.):]?\s+|$)")
_ANSWERED = re.compile(r"([^?\t]+\?) +(?:[-\u2013\u2014=:] +)?([^?\t,;|]+(?:, [^?\t,;|]+)?)")
_LETTERS = ascii_uppercase[:8]


def read_paragraphs(text: str) -> Table | None:
    """Returns the questions, or None if the text is in none of these forms."""
    if _OPEN_TRIVIA_QA.search(text) and re.search(r"^[ \t]*\^", text, re.M):
        return _table(text, _OPEN_TRIVIA_QA, re.compile(r"\^"), "answer text")
    if _QUESTION.search(text) and _ANSWER.search(text):
        lettered = re.search(r"^[ \t]*B[.):] ", text, re.M)
        return _table(text, _QUESTION, re.compile("Answer: ?", re.I) if lettered else _ANSWER, "answer")
    return _one_a_line(text)


def _one_a_line(text: str) -> Table | None:
    sample = [line for line in text[:20_000].split("\n") if line.strip()]
    if sum(bool(_ANSWERED.fullmatch(line)) for line in sample) < 0.75 * len(sample) or not sample:
        return None
    table = Table(header=["question", "answer"], unit="line")
    for number, line in enumerate(text.split("\n"), 1):
        pair = _ANSWERED.fullmatch(line)
        table.add(number, [cell.strip() for cell in (pair.groups() if pair else [line])])
    return table


def _table(text: str, question: re.Pattern[str], answer: re.Pattern[str], answer_name: str) -> Table:
    table = Table(header=["question", answer_name, *(f"option {letter}" for letter in _LETTERS)], unit="line")
    for number, lines in _paragraphs(text, question):
        _add(table, number, lines, answer)
    return table


def _paragraphs(text: str, question: re.Pattern[str]) -> Iterator[tuple[int, list[str]]]:
    start = 0
    lines: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        if mark := question.match(line):
            if start:
                yield start, lines
            start, lines = number, [line[mark.end() :].strip()]
        else:
            lines.append(line.strip())
    yield start, lines


def _add(table: Table, number: int, lines: list[str], answer_mark: re.Pattern[str]) -> None:
    """Adds one question's row. Any part may span lines, but only the question can hold an empty one."""
    question = part = [lines[0]]
    answer: list[str] = []
    options: list[list[str]] = []
    fault = ""
    for offset, (line, following) in enumerate(zip(lines[1:], [*lines[2:], ""], strict=False), 1):
        option = _OPTION.match(line)
        if part is not question and line and not lines[offset - 1] and answer and not option:
            table.add(number + offset, [], "these lines belong to no question")
            break
        if mark := answer_mark.match(line):
            fault = "it gives more than one answer" if answer else fault
            answer = part = [line[mark.end() :]]
        elif option and (part is not question or (option[1] == "A" and following.startswith("B"))):
            fault = fault if _LETTERS.index(option[1]) == len(options) else "its options are out of order"
            options.append(part := [line[option.end() :]])
        else:
            part.append(line)
    table.add(number, [" ".join(part).strip() for part in (question, answer, *options)], fault)

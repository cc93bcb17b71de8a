"""Converts numbers to words and back, so that every way of saying "1984" compares equal."""

import re
from collections.abc import Sequence
from functools import lru_cache

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL = {word: value for value, word in enumerate(_UNITS.split())}
_SMALL |= {word: 20 + 10 * index for index, word in enumerate(_TENS.split())}
_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_DIGITS = {word: str(value) for word, value in _SMALL.items() if value < 10}
_DIGITS |= {"oh": "0", "o": "0", "nought": "0"}
_IRREGULAR = {"one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth"}
_IRREGULAR |= {"nine": "ninth", "twelve": "twelfth"}
_MAX_DIGITS = 15
"""Longer runs of digits are codes, and are read one by one."""


def _ordinal_word(word: str) -> str:
    return _IRREGULAR.get(word) or re.sub("y$", "ie", word) + "th"


def _plural_word(word: str) -> str:
    return word + "es" if word == "six" else re.sub("y$", "ie", word) + "s"


# Each number word's plain form and the ending that it gives the number: "eighth" is eight, "th".
_FORMS = {word: (word, "") for word in (*_SMALL, "hundred", *_SCALES)}
_FORMS |= {_ordinal_word(word): (word, "th") for word in _FORMS}
_FORMS |= {_plural_word(word): (word, "s") for word in ("ten", *_TENS.split(), "hundred", "thousand")}


@lru_cache(maxsize=4096)
def cardinal(digits: str) -> str:
    if len(digits) > _MAX_DIGITS or (digits.startswith("0") and len(digits) > 1):
        return digit_by_digit(digits)
    from num2words import num2words

    return str(num2words(int(digits))).replace(",", "")


def digit_by_digit(digits: str) -> str:
    return " ".join(_UNITS.split()[int(digit)] for digit in digits)


def ordinal(digits: str) -> str:
    return re.sub(r"[a-z]+$", lambda last: _ordinal_word(last[0]), cardinal(digits))


def plural(words: str) -> str:
    """Pluralises a decade or century: "nineteen sixty" to "nineteen sixties"."""
    return re.sub(r"[a-z]+$", lambda last: _plural_word(last[0]), words)


def in_pairs(digits: str) -> str:
    """Reads three or four digits as a year: "ten sixty-six", "nineteen oh five"."""
    high, low = digits[:-2], digits[-2:]
    if digits.endswith("000"):
        return cardinal(digits)
    if low == "00":
        return f"{cardinal(high)} hundred"
    return f"{cardinal(high)} {'oh ' + cardinal(low[1]) if low[0] == '0' else cardinal(low)}"


def from_roman(numeral: str) -> int:
    values = [{"i": 1, "v": 5, "x": 10, "l": 50}[letter] for letter in numeral.lower()]
    return sum(-a if a < b else a for a, b in zip(values, [*values[1:], 0], strict=True))


def is_number(word: str) -> bool:
    return word[:1].isdigit()


def into_digits(words: Sequence[str]) -> list[str]:
    """Turns each spoken number into one word: "1984", "8th", "1960s" or "3.14"."""
    result: list[str] = []
    at = 0
    while at < len(words):
        number, end = _number_at(words, at)
        result.append(number or words[at])
        at = max(end, at + 1)
    return result


def _word(words: Sequence[str], at: int) -> str:
    return words[at] if at < len(words) else ""


def _number_at(words: Sequence[str], start: int) -> tuple[str, int]:
    if words[start] in ("nought", "point") and (
        decimal := _decimal("0", words, start + (words[start] != "point"))
    ):
        return decimal
    value, ending, end = _whole(words, start)
    if end == start:
        return "", start
    if not ending and tuple(words[end : end + 3]) in (("and", "a", "half"), ("and", "one", "half")):
        return _and_a_half(value, words, end + 3)
    if not ending and 0 < value < 100:
        if _word(words, end) in ("oh", "o") and _word(words, end + 1) in _DIGITS:
            return f"{value}0{_DIGITS[words[end + 1]]}", end + 2
        low, low_ending, after = _whole(words, end)
        if 10 <= low < 100 and low_ending != "th" and value <= 21:
            return f"{value}{low}{low_ending}", after
    return (not ending and _decimal(str(value), words, end)) or (f"{value}{ending}", end)


def _and_a_half(value: int, words: Sequence[str], end: int) -> tuple[str, int]:
    """Parses "two and a half", "one and a half million" or "a million and a half"."""
    if scale := _SCALES.get(_word(words, end)):
        return str(value * scale + scale // 2), end + 1
    if scale := _SCALES.get(words[end - 4]):
        return str(value + scale // 2), end
    return f"{value}.5", end


def _decimal(whole: str, words: Sequence[str], point: int) -> tuple[str, int] | None:
    if _word(words, point) != "point":
        return None
    end = point + 1
    while _word(words, end) in _DIGITS:
        end += 1
    digits = "".join(_DIGITS[word] for word in words[point + 1 : end])
    if not digits:  # "Two point seventy-two."
        value, ending, end = _whole(words, end)
        if ending or not 10 <= value < 100:
            return None
        digits = str(value)
    if scale := _SCALES.get(_word(words, end)):
        return str(int(whole + digits[:_MAX_DIGITS]) * scale // 10 ** len(digits[:_MAX_DIGITS])), end + 1
    return f"{whole}.{digits}".rstrip("0").rstrip("."), end


def _whole(words: Sequence[str], start: int) -> tuple[int, str, int]:
    """Parses the longest whole number at `start` into its value, suffix and end index."""
    total = group = 0
    room, ceiling, ending = 100, 10**15, ""  # The next small number and the next scale must be below these.
    at = end = start
    if _word(words, at) == "a" and _word(words, at + 1) in ("hundred", *_SCALES):
        at += 1
    while not ending:
        if end > start and room == 100 and _word(words, at) == "and":
            at += 1
        word, form = _FORMS.get(_word(words, at), ("", ""))
        if word in _SMALL and _SMALL[word] < room and (_SMALL[word] or end == start):
            group += _SMALL[word]
            room = 10 if _SMALL[word] >= 20 else 0
        elif word == "hundred" and (0 < group < 100 or end == start):
            group, room = (group or 1) * 100, 100
        elif _SCALES.get(word, ceiling) < ceiling and (group or end == start):
            ceiling = _SCALES[word]
            total, group, room = total + (group or 1) * ceiling, 0, 100
        else:
            break
        at = end = at + 1
        ending = form
    return total + group, ending, end

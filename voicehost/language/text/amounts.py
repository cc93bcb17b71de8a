"""Rewrites colloquial amounts, such as "a dozen" or "forty below", in figures."""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction

from voicehost.language.text.numerals import is_number
from voicehost.language.text.sentence import Sentence, Words

_FIGURES = r"\d{1,15}(?:\.\d{1,6})?"
_BOUNDS = frozenset({"over", "under", "above", "below", "before", "after", "least", "most"})
_DECIMALS = {"half": "0.5", "quarter": "0.25", "quarters": "0.25", "10th": "0.1"}
_SLANG = {"bucks": "dollars", "quid": "pounds", "kilos": "kilograms"}
_PARTS = {"2": "half", "4": "quarter"}
_DENOMINATORS = {part: figure for figure, part in _PARTS.items()}
_VALUE = re.compile(
    rf"(?:(?P<sign>minus|plus) )?(?:(?P<whole>{_FIGURES})(?: and |$))?"
    r"(?:(?:(?P<top>\d{1,3}) |a )?(?P<part>half|quarter|(?<= )[1-9]\d?th)s?)?"
)


def _times(amount: str, factor: int | str) -> str:
    return f"{(Decimal(amount) * Decimal(factor)).normalize():f}"


def _fraction(top: str, bottom: str) -> str:
    part = _PARTS.get(bottom, f"{bottom}th")
    return f"1 {part}" if top == "1" else f"{top} {part}s"


# In order. A rule stands aside if the card has its named word: "a baker's dozen" may be an option as it is.
_Rewording = Callable[[re.Match[str]], str]
_RULES: tuple[tuple[re.Pattern[str], _Rewording], ...] = tuple(
    (re.compile(rf"(?<!\S){pattern}(?!\S)"), rewording)
    for pattern, rewording in (
        (r"(?:a )?bakers (?P<word>dozen)", lambda m: "13"),
        (r"(?:a )?half (?:a )?(?P<word>dozen)", lambda m: "6"),
        (r"(?:a|1) (?P<word>dozen) and a half", lambda m: "18"),
        (rf"(?:a |({_FIGURES}) )?(?P<word>dozen)", lambda m: _times(m[1] or "1", 12)),
        (r"(?<!me )(?<!us )(?<!need )(?<!wait )a (?P<word>couple|pair|brace)(?: of)?", lambda m: "2"),
        (r"(?P<word>twice)", lambda m: "2"),
        (r"(?P<word>nought|naught|nil|zilch|none)(?! of)", lambda m: "0"),
        (rf"({_FIGURES}) (?P<word>k|grand)", lambda m: _times(m[1], 1000)),
        (r"(?:a )?(?P<word>half|quarter) (?:of )?(10{3,12})", lambda m: _times(m[2], _DECIMALS[m[1]])),
        (rf"(?P<word>negative) ({_FIGURES})", lambda m: f"minus {m[2]}"),
        (
            rf"({_FIGURES})( degrees)? (?P<word>below)(?: 0| freezing|$)",
            lambda m: f"minus {m[1]}{m[2] or ''}",
        ),
        (r"(\d) (?P<word>over) (\d\d?)", lambda m: _fraction(m[1], m[3]) if int(m[1]) < int(m[3]) else m[0]),
        (rf"({_FIGURES}) (?P<word>{'|'.join(_SLANG)})", lambda m: f"{m[1]} {_SLANG[m[2]]}"),
        (r"(\d) (?P<word>fourths)", lambda m: _fraction(m[1], "4")),
    )
)


def normalise_amounts(sentence: Sentence, forms: Iterable[Words]) -> Sentence:
    """Rewrites amounts in figures, if any of the answers' `forms` has a number."""
    written = {word for form in forms for word in form}
    if not any(map(is_number, written)):
        return sentence

    def reworded(clause: str) -> str:
        clause = _as_written(clause, written)
        for pattern, rewording in _RULES:
            if (match := pattern.search(clause)) and match["word"] not in written:
                clause = pattern.sub(rewording, clause)
        return clause

    return sentence.reworded(reworded)


def _as_written(clause: str, written: set[str]) -> str:
    """Rewrites "two one two" as 212, "a half" as 0.5 or "ten K" as 10 km, if the card has that."""
    if "kilometres" in written:
        clause = re.sub(r"(?<=\d) k\b", " kilometres", clause)
    digits = re.search(r"(?<!\S)\d(?: \d){2,}(?!\S)", clause)
    if digits and (number := digits[0].replace(" ", "")) in written:
        return clause.replace(digits[0], number)
    share = re.search(rf"(?<!\S)(?:a |(\d) )?({'|'.join(_DECIMALS)})(?! of| an?\b|\S)", clause)
    if not share or share[2] in written:
        return clause
    number = _times(share[1] or "1", _DECIMALS[share[2]])
    return clause.replace(share[0], number) if number in written else clause


def value_of(words: Words) -> Fraction | None:
    """Returns the number that the words are, so that 0.75 equals three quarters. None if they say more."""
    text = " ".join(words).replace("and a ", "and 1 ")
    if not (found := _VALUE.fullmatch(text)) or not (found["whole"] or found["part"]):
        return None
    value = Fraction(found["whole"] or 0)
    if part := found["part"]:
        value += int(found["top"] or 1) * Fraction(1, int(_DENOMINATORS.get(part) or part.removesuffix("th")))
    return -value if found["sign"] == "minus" else value


def is_bound(sentence: Sentence, at: int) -> bool:
    """True if the number is only a limit, as in "before 1900" but not "just over 26"."""
    if not is_number(sentence.words[at]) or sentence.word_before(at) not in _BOUNDS:
        return False
    return sentence.word_before(at - 1) != "just"


def in_figures(form: Words) -> Words:
    """Rewrites a card's "two dozen" as 24."""
    text = " ".join(form)
    for pattern, rewording in _RULES:
        if match := pattern.fullmatch(text):
            return tuple(rewording(match).split())
    return form

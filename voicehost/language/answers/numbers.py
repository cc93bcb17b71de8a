"""Parses ages and durations."""

import re

from voicehost.language.meaning import Counted, Unclear
from voicehost.language.text import phrases
from voicehost.language.text.likeness import as_number
from voicehost.language.text.scanning import after_correction
from voicehost.language.text.sentence import Sentence, Words

LARGEST = 120
_MINUTES = {"minute": 1, "min": 1, "hour": 60, "day": 24 * 60}
_AMOUNTS = {"a": 1, "an": 1, "a couple of": 2, "a few": 3, "half a": 0.5, "half an": 0.5, "a half": 0.5}
_AMOUNTS |= {"a quarter of an": 0.25, "quarter of an": 0.25, "3 quarters of an": 0.75}
_ASIDES = re.compile(
    r" and (?:a|1|3) quarters?|\bnot \d+|(?<=\d) (?:but )?(?:nearly|almost) \d+"
    r"|\b(?:the|an?) (?:(?!is )[a-z]+ ){1,2}1\b(?! (?:hour|year))"  # "The longest one."
)
_DURATION = re.compile(r"(?:the next )?(.+?)( and a half)? (minute|min|hour|day)s?( and a half)?")


def count_in(sentence: Sentence) -> Counted | Unclear:
    """Returns the one whole number given, after any correction."""
    words = _resolve_homophones(sentence.words)
    numbers = set(
        re.findall(r"(?:minus )?\d\S*", _ASIDES.sub("", " ".join(words[after_correction(words) :])))
    )
    if len(numbers) == 1 and (whole := re.fullmatch(r"(\d{1,3})(?:\.5)?", numbers.pop())):
        return Counted(int(whole[1])) if 1 <= int(whole[1]) <= LARGEST else Unclear()
    return Unclear()


def minutes_in(words: Words) -> int | None:
    match = _DURATION.fullmatch(" ".join(words))
    if not match:
        return None
    figures = as_number(match[1])
    amount = float(figures) if re.fullmatch(r"\d{1,4}(\.\d+)?", figures) else _AMOUNTS.get(figures, 0)
    return round((amount + 0.5 * bool(match[2] or match[4])) * _MINUTES[match[3]]) if amount else None


def _resolve_homophones(words: Words) -> Words:
    """Reads "for" as four if nothing else is said but "I'm" or "years old"."""
    around = phrases.listed_words("carriers", "number") | phrases.listed_words("carriers", "after_number")
    rest = [
        word for word in words if not any(word in phrase for phrase in around) and word not in ("the", "um")
    ]
    return tuple(map(as_number, words)) if len(rest) == 1 else words

"""Text normalisation: writes text as it is said, for TTS and the recogniser's grammar."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache, partial

from anyascii import anyascii

from voicehost.language.text import numerals
from voicehost.language.text.numerals import cardinal, ordinal

Respellings = tuple[tuple[str, str], ...]
"""Pairs of written and spoken text."""


def _table(text: str) -> dict[str, str]:
    return dict(entry.strip().split("=") for entry in text.split(","))


_ABBREVIATIONS = _table(
    "Mr=Mister, Mrs=Missus, Ms=Miz, Dr=Doctor, Prof=Professor, Mt=Mount, Jr=Junior, Jnr=Junior, Sr=Senior,"
    "Capt=Captain, Sgt=Sergeant, Lt=Lieutenant, Blvd=Boulevard, Rd=Road, Ltd=Limited, Bros=Brothers,"
    "Utd=United, vs=versus, etc=et cetera, approx=approximately, WWI=World War One, WWII=World War Two,"
    "WW1=World War One, WW2=World War Two"
)
_UNITS = _table(
    "km/h=kilometre~ per hour, kph=kilometre~ per hour, mph=mile~ per hour, km/s=kilometre~ per second,"
    "m/s=metre~ per second, km=kilometre~, cm=centimetre~, mm=millimetre~, m=metre~, kg=kilogram~,"
    "mg=milligram~, g=gram~, ml=millilitre~, lbs=pound~, lb=pound~, oz=ounce~, ft=feet, yd=yard~, mi=mile~,"
    "hrs=hour~, hr=hour~, mins=minute~, min=minute~, secs=second~, Hz=hertz, kHz=kilohertz, MHz=megahertz,"
    "GHz=gigahertz, kW=kilowatt~, KB=kilobyte~, MB=megabyte~, GB=gigabyte~, TB=terabyte~, bn=billion,"
    "°C=degree~ Celsius, °F=degree~ Fahrenheit, °=degree~, p=pence"
)
_CURRENCIES = _table("$=dollar, £=pound, €=euro")
_SYMBOLS = _table("&=and, %=percent, +=plus, \N{MULTIPLICATION SIGN}=times, ÷=divided by, @=at, π=pi")
_SYMBOLS |= {"=": "equals", "²": "squared", "³": "cubed", "√": "root", "♯": "sharp", "♭": "flat"}
_SYMBOLS |= {"<": "less than", ">": "greater than", "≠": "does not equal", "≈": "is about"}
_SYMBOLS |= dict.fromkeys(("<=", "≤"), "less than or equal to")
_SYMBOLS |= dict.fromkeys((">=", "≥"), "greater than or equal to")
_BLOOD_SIGNS = {"+": ("positive", "plus"), "-": ("negative", "minus")}
_PLAIN_MARKS = str.maketrans("\u2018\u2019\u02bc\u2212\u2044º", "'''-/°")
_MONARCHS = (
    "Alexander|Alfonso|Amenhotep|Benedict|Boniface|Carlos|Catherine|Charles|Christian|Clement|Cleopatra|"
    "Constantine|Darius|David|Edward|Elizabeth|Felipe|Ferdinand|Francis|Frederick|George|Gregory|Gustav|"
    "Harald|Harold|Henri|Henry|Innocent|Isabella|Ivan|James|John|Leo|Leopold|Louis|Ludwig|Mary|Mehmed|"
    "Napoleon|Nicholas|Otto|Paul|Peter|Philip|Pius|Ptolemy|Rameses|Ramesses|Ramses|Richard|Robert|"
    "Thutmose|Urban|Wilhelm|William|Xerxes|Baldwin|Donald|Duncan|Edmund|Kenneth|Margaret|Maximilian"
)
_SERIES = "War|Part|Act|Book|Chapter|Episode|Volume|Bowl|Mark|Type|Class|Rocky|Saturn|Apollo|Vatican"
_MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
_ROMAN = r"(?=[IVXL])(?:XL|L?X{0,3})(?:IX|IV|V?I{0,3})(?<=[IVXL])"
_NOT_NAMES = frozenset({"the", "an", "a", "is", "and", "am", "do", "was", "vitamin", "letter"})
_LOWER_NUMERALS = frozenset({"ii", "iii", "iv", "vii", "viii"})
_NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?"
_AFTER_PRONOUN = re.compile(r"'[dlmv]| (?:think|am|guess|reckon|mean|said|believe|suppose|would)")
_SAID_AS_WORDS = "NOT|THE|AND|ALL|ONE|TWO|SIX|TEN|NO|OF|IS|IN|ON|TO|OR|YES|WAS|ARE|EGO|RAM|ROM|GIF|ZIP|SIM"

_Reader = Callable[[re.Match[str], bool], str]
"""Gives the words for a match: the usual ones, or with True the other common way of saying it."""


def spoken_form(text: str, say: Respellings = ()) -> str:
    """Spells out numbers, symbols and abbreviations, keeping case and punctuation."""
    return _read(_respell(text, say), False)


def spoken_words(text: str, say: Respellings = ()) -> tuple[str, ...]:
    """Returns the spoken form as lower-case, unaccented words."""
    return _words(spoken_form(text, say))


@lru_cache(maxsize=512)
def readings(text: str, say: Respellings = ()) -> tuple[tuple[str, ...], ...]:
    """Returns each common reading, the voice's first: 1984 as a year, then as a number."""
    usual, other = _read(text, False), _read(text, True)
    unbracketed = re.sub(r"\([^()]*\)", " ", usual)
    found = (spoken_words(text, say), _words(usual), _words(other, spelling=False), _words(unbracketed))
    return tuple(dict.fromkeys(words for words in found if words))


def _respell(text: str, say: Respellings) -> str:
    spoken = {written: sound for written, sound in say if written}
    if not spoken:
        return text
    return re.sub(rf"(?<!\w)(?:{_one_of(spoken)})(?!\w)", lambda match: spoken[match[0]], text)


def _words(form: str, spelling: bool = True) -> tuple[str, ...]:
    form = anyascii(form)
    if spelling and not (form.isupper() and " " in form):
        form = _INITIALS.sub(lambda match: " ".join(match[0]), form)
    # Transliteration can bring digits of its own.
    form = re.sub(r"\d+", lambda match: f" {cardinal(match[0])} ", form)
    return tuple(re.findall(r"[a-z]+(?:'[a-z]+)*", form.lower()))


def _read(text: str, other: bool) -> str:
    if not text.isascii():
        text = re.sub("(?=[¼-¾⅐-⅞])", " ", text.translate(_PLAIN_MARKS))
        text = "".join(_ascii_digits(character) for character in unicodedata.normalize("NFC", text))
    for pattern, reader in _RULES:
        text = pattern.sub(partial(_replacement, reader, other), text)
    return " ".join(text.split())


def _ascii_digits(character: str) -> str:
    """Converts fractions, subscripts and other scripts' digits to ASCII."""
    if character in _SYMBOLS or unicodedata.category(character)[0] != "N":
        return character
    return anyascii(character)


def _replacement(reader: _Reader, other: bool, match: re.Match[str]) -> str:
    """Returns the reader's words, spaced from any adjoining letters, as in H2O."""
    before = match.string[match.start() - 1 : match.start()]
    after = match.string[match.end() : match.end() + 1]
    return " " * before.isalnum() + reader(match, other) + " " * after.isalnum()


def _numeral(match: re.Match[str], other: bool) -> str:
    """Reads a Roman numeral after a word, unless it is just a letter or the pronoun."""
    name, numeral = match.groups()
    rest = match.string[match.end() :]
    if numeral in "Ii" and (
        _AFTER_PRONOUN.match(rest) or (name.islower() and name != "war" and rest.strip(".!?"))
    ):
        return match[0]
    if re.fullmatch(_SERIES, name, re.IGNORECASE):
        is_counted = True
    elif re.fullmatch(_MONARCHS, name, re.IGNORECASE):
        is_counted = other
    elif name.lower() in _NOT_NAMES:
        return match[0]
    elif (len(numeral) > 1 and numeral.isupper() and name.istitle()) or numeral in _LOWER_NUMERALS:
        is_counted = other != rest.startswith(":")
    elif numeral in ("I", "V") and name.istitle() and (rest.startswith(" of ") or (other and not rest)):
        is_counted = other
    else:
        return match[0]
    number = str(numerals.from_roman(numeral))
    return f"{name} {cardinal(number)}" if is_counted else f"{name} the {ordinal(number).title()}"


def _money(match: re.Match[str], _other: bool) -> str:
    sign, amount, scale = match.groups()
    scale = {"m": "million", "bn": "billion", "k": "thousand"}.get(scale, scale)
    unit = _CURRENCIES[sign] + ("" if amount == "1" and not scale else "s")
    if scale:
        return f"{_quantity(amount)} {scale.lower()} {unit}"
    if small := re.fullmatch(r"(.+)\.(\d\d)", amount):
        return f"{_quantity(small[1])} {unit} {cardinal(str(int(small[2]))) if int(small[2]) else ''}".strip()
    return f"{_quantity(amount)} {unit}"


def _measure(match: re.Match[str], _other: bool) -> str:
    amount, unit = match[1], _UNITS[match[2]]
    unit = unit.replace("~", "").replace("feet", "foot") if amount == "1" else unit.replace("~", "s")
    return f"{_quantity(amount)} {unit}"


def _fraction(match: re.Match[str], other: bool) -> str:
    whole, top, bottom = match.groups()
    if top == bottom or (top, bottom) in (("9", "11"), ("24", "7")):
        return match[0].replace("/", " ")
    if not 0 < int(top) < int(bottom):
        return match[0].replace("/", " " if other else " over ")
    part = {"2": "half", "4": "quarter"}.get(bottom) or ordinal(bottom).removeprefix("one ")
    share = (
        f"{'one' if other else 'an' if part[0] == 'e' else 'a'} {part}" if top == "1" else f"{top} {part}s"
    )
    return f"{whole} and {share}" if whole else share


def _slash(match: re.Match[str], other: bool) -> str:
    """Reads the slash in miles/hour, x/y, AC/DC or his/her."""
    before, after = match[1], match[2]
    if after in ("hour", "second", "minute", "day", "week", "year"):
        return f"{before} per"
    if len(before) == len(after) == 1 and (before + after).islower():
        return f"{before} over"
    return before if other or not before.islower() or "or" in (before, after) else f"{before} or"


def _time(match: re.Match[str], _other: bool) -> str:
    hour, minute = str(int(match[1])), match[2]
    return f"{cardinal(hour)} o'clock" if minute == "00" else numerals.in_pairs(hour + minute)


def _date(day: str, month: str, other: bool) -> str:
    day = ordinal(str(int(day)))
    return f"{month} the {day}" if other else f"the {day} of {month}"


def _decade(match: re.Match[str], other: bool) -> str:
    digits = match[1]
    if other and re.fullmatch("19[2-9]0", digits):
        digits = digits[2:]
    return numerals.plural(numerals.in_pairs(digits) if len(digits) == 4 else cardinal(digits))


def _quantity(figures: str) -> str:
    whole, _, decimals = figures.replace(",", "").partition(".")
    return cardinal(whole) + (f" point {numerals.digit_by_digit(decimals)}" if decimals else "")


def _number(match: re.Match[str], other: bool) -> str:
    figures = match[0]
    if re.fullmatch(r"1\d{3}|20\d\d", figures):
        usually_paired = not figures.startswith("200")
        return numerals.in_pairs(figures) if usually_paired != other else cardinal(figures)
    if other and re.fullmatch(r"1\d\d", figures):
        return re.sub("^one hundred", "a hundred", cardinal(figures))
    if other and re.fullmatch(r"[2-9]\d\d", figures):
        return numerals.in_pairs(figures)
    return _quantity(figures)


def _one_of(table: dict[str, str]) -> str:
    return "|".join(map(re.escape, sorted(table, key=len, reverse=True)))


_INITIALS = re.compile(rf"\b(?!(?:{_SAID_AS_WORDS})\b)(?:[A-Z]{{2,3}}|[B-DF-HJ-NP-TV-XZ]{{4,6}}|{_ROMAN})\b")
_SHORT_FORMS = {short.lower(): full for short, full in _ABBREVIATIONS.items()}
_FIGURE = rf"(?<![\d,.])({_NUMBER})"
_READERS: tuple[tuple[str, _Reader], ...] = (
    (
        rf"\b(?!M[STR]\b)(?i:({_one_of(_ABBREVIATIONS)}))\b(?:\.(?= ))?",
        lambda m, _: _SHORT_FORMS[anyascii(m[1]).lower()],
    ),
    (r"\bSt\b\.?(?= [A-Z])|^[Ss]t\b\.?(?= )|\bst\b\.?(?= [a-z])", lambda m, _: "Saint"),
    (r"(?<=[a-z] )St\b", lambda m, _: "Street"),
    (r"(?:\bNo\. ?|\bNo (?=1\b)|(?<!\w)#)(?=\d)", lambda m, _: "number"),
    (r"(?<=\b[A-G])#", lambda m, _: "sharp"),
    (r"^(AB|[ABO]) ?([-+])$", lambda m, other: f"{m[1]} {_BLOOD_SIGNS[m[2]][other]}"),
    (r"(?i)(?<=\w) ?(?:'n'?| n'| n(?= \w{3})(?<=\w{3} n)) (?=\w)|(?<=\w)'n'(?=\w)", lambda m, _: " and "),
    (r"(?<=\w\win)'(?!\w)", lambda m, _: "g"),
    (
        r"(?<!\w)[\u0391-\u03a1\u03a3-\u03a9\u03b1-\u03c9](?!\w)",
        lambda m, _: unicodedata.name(m[0]).split()[-1].lower(),
    ),
    (rf"\b([A-Za-z]+) ((?ai:{_ROMAN}))\b(?!-|\.\w|\. [A-Z]\.)", _numeral),
    (rf"([$£€]) ?({_NUMBER})(?: ?((?i:[mb]illion|trillion|thousand)|bn|m|k)\b)?", _money),
    (r"(?<![\w)])-(?=\d)", lambda m, _: "minus"),
    (r"(?<=\d) - (?=\d+ ?(?:=|\?))", lambda m, _: "minus"),
    (r"(?<=\d) ?[x*] ?(?=\d)", lambda m, _: "times"),
    (r"(?<=\d) / (?=\d)", lambda m, _: " divided by "),
    (r"\b(\d) ?[-\u2013] ?0\b", lambda m, _: f"{m[1]} nil"),
    (r"(?<=\d)[-\u2013](?=\d)", lambda m, other: ", " if other else "to"),
    (r"\b(?:(\d{1,3}) +)?(?<!/)(\d{1,2})/(\d{1,3})\b(?!/)", _fraction),
    (rf"{_FIGURE} ?({_one_of(_UNITS)})(?![A-Za-z'])", _measure),
    (r"\b(?:km/h|km/s|m/s)\b", lambda m, _: _UNITS[m[0]].replace("~", "s")),
    (r"\b([^\W\d]+) ?/(?= ?([^\W\d]+))", _slash),
    (r"\b([01]?\d|2[0-3]):([0-5]\d)\b", _time),
    (
        rf"\b(?:[Tt]he )?([0-3]?\d)(?:st|nd|rd|th)? (?:of )?({_MONTHS})\b",
        lambda m, other: _date(m[1], m[2], other),
    ),
    (rf"\b({_MONTHS}) ([0-3]?\d)(?:st|nd|rd|th)?\b", lambda m, other: _date(m[2], m[1], not other)),
    (r"(?<![\d,])(\d+(?:,\d{3})*)(?i:st|nd|rd|th)\b", lambda m, _: ordinal(m[1].replace(",", ""))),
    (r"'?\b([1-9]\d{0,2}0)'?s\b", _decade),
    (r"\b007\b", lambda m, _: "double oh seven"),
    (r"(?<![\w.])\.(\d+)", lambda m, _: f"point {numerals.digit_by_digit(m[1])}"),
    (_NUMBER, _number),
    (_one_of(_SYMBOLS), lambda m, _: _SYMBOLS[m[0]]),
    (r"(?<=\w)/(?=\w)", lambda m, _: ""),
    ("/", lambda m, _: "slash"),
    (r"_{2,}", lambda m, _: "blank"),
)
_RULES = tuple((re.compile(pattern), reader) for pattern, reader in _READERS)

"""Checks and adapts a quiz question for reading aloud, with three shuffled options or none."""

import re
from functools import lru_cache
from itertools import combinations

from rapidfuzz import fuzz

from voicehost.decks.import_result import Unusable
from voicehost.decks.text import gist, quoted
from voicehost.language.text.phonetic_keys import sound_alike
from voicehost.language.text.spoken import Respellings, spoken_form

_LONGEST_FREE_ANSWER = 12
_CLOSE_SPELLING = 75
_TWO_OPTIONS = "it has only two options; give it a third, or only its answer for Sudden Death"
_TRUTH_VALUES = frozenset({"true", "false", "yes", "no"})
_TRUE_OR_FALSE = re.compile(r"^true (?:or|/) false\b|\btrue (?:or|/) false\W*$", re.I)
_OF_THEM = r"(?:of )?(?:the )?(?:these|those|them|above|below|others|previous|listed|answers|options|choices)"
_POINTS_AT_OTHERS = re.compile(
    rf"(?:all|none|both|neither|either|any)(?: (?:two|three|four|[234]))?(?: one)? {_OF_THEM}"
    r"(?: (?:answer|option|choice|above|listed|are|correct|true|right|\w+s)){0,4}"
    r"|(?:both|neither|all|all (?:three|four))(?: (?:are|is) (?:correct|true|right))?"
    r"|(?:(?:both|only|either|neither|answers|options) )?[a-d](?:, ?[a-d])*,? (?:and|&|n?or) [a-d](?: only)?"
    r"|(?:both|answers|options) [1-4] (?:and|&) [1-4]|the (?:above|former|latter)"
)
_NEEDS_OPTIONS = re.compile(
    r"\b(?:of|among) (?:these|the following)\b(?!.*(?::| or ))|\bodd one out\W*$", re.I
)
_OPTIONS_INSIDE = re.compile(r"\b[aA1][.):] .*\b[bB2][.):] ")
_NEEDS_SIGHT = re.compile(
    r"<img |this (?:picture|image|photo|photograph|diagram)\b(?! book)"
    r"|pictured (?:here|above|below)|shown (?:here|above|below)"
)
_COUNTS_OPTIONS = re.compile(
    r"(?P<others>\bthree|\b3)(?= of (?:these|the following)\b)|(?:(?<=these )|(?<=following ))(?:four|4)\b",
    re.I,
)
_NUMBER = re.compile(r"[0-9]+(?:,[0-9]{3})*")
_alike_but_for_numbers = lru_cache(maxsize=1024)(sound_alike)
_SAYABLE = re.compile(r"[0-9A-Za-zÀ-ɏ]")


def check_question(question: str, answer: str, wrong: list[str], say: Respellings) -> None:
    """Raises `Unusable` if the question can't be asked aloud with any choice of options."""
    meaning = gist(answer)
    two_sided = meaning in _TRUTH_VALUES and (len(wrong) < 2 or meaning in ("true", "false"))
    if two_sided or (len(wrong) < 2 and _TRUE_OR_FALSE.search(question)):
        raise Unusable("a true-or-false or yes-or-no question can't have three options")
    if _POINTS_AT_OTHERS.fullmatch(meaning) and (wrong or " " in meaning):
        raise Unusable(
            f"its answer, {quoted(answer)}, depends on the other options, which are cut and shuffled"
        )
    if len(answer) <= 2 and _OPTIONS_INSIDE.search(question):
        raise Unusable("its options are inside the question; give each a column")
    if _NEEDS_SIGHT.search(question.lower()):
        raise Unusable("it needs a picture")
    for text in (question, answer):
        if not _can_be_said(text, say):
            raise Unusable(f"an English voice can't say {quoted(text)}; respell it in the say column")
    if not wrong and _NEEDS_OPTIONS.search(question):
        raise Unusable("it refers to options, and has none")
    if not wrong and answer.count(" ") >= _LONGEST_FREE_ANSWER:
        raise Unusable(
            f"with no options, an answer of over {_LONGEST_FREE_ANSWER} words is too long to judge"
        )


def pick_two_wrong(right: list[str], wrong: list[str], say: Respellings, fixes: list[str]) -> tuple[str, str]:
    """Returns the first two wrong options that work beside the answer, `right[0]`."""
    answer = right[0]
    taken = set(map(gist, right))
    kept: list[str] = []
    dropped: list[str] = []
    best = None
    for option in wrong:
        meaning = gist(option)
        if meaning in taken:
            dropped.append(f"{quoted(option)} is given twice")
        # Comparing sounds is most of the cost of an import, so it stops once a pair is found.
        elif fault := _fault(option, meaning, [] if best else [answer, *kept], say):
            dropped.append(f"{quoted(option)} {fault}")
        else:
            best = best or next(
                ((other, option) for other in kept if _far_apart(answer, other, option)), None
            )
            kept.append(option)
        taken.add(meaning)
    if len(kept) < 2:
        raise Unusable("; ".join(dropped) + ", which leaves too few options" if dropped else _TWO_OPTIONS)
    fixes += (f"{reason}, so it was dropped" for reason in dropped)
    return best or (kept[0], kept[1])


def fix_option_count(question: str, options: int, fixes: list[str]) -> str:
    """Returns the question reworded so that "Three of these…" stays true when four options become three."""
    if options != 4 or not re.search("these|following", question) or not _COUNTS_OPTIONS.search(question):
        return question

    def fewer(count: re.Match[str]) -> str:
        word = "two" if count["others"] else "three"
        return word.title() if count[0].istitle() or count.start() == 0 else word

    question = _COUNTS_OPTIONS.sub(fewer, question)
    fixes.append(f"it counted its four options, and now reads {quoted(question)}")
    return question


def _fault(option: str, meaning: str, others: list[str], say: Respellings) -> str | None:
    if _POINTS_AT_OTHERS.fullmatch(meaning):
        return "can't be shuffled"
    if not _can_be_said(option, say):
        return "can't be said"
    return next((f"sounds like {quoted(other)}" for other in others if _alike(option, other, say)), None)


def _alike(a: str, b: str, say: Respellings) -> bool:
    if say:
        return sound_alike(spoken_form(a, say), spoken_form(b, say))
    # Putting numbers into words is slow, and needless when both options have them.
    if (numbers := _NUMBER.findall(a)) and (others := _NUMBER.findall(b)):
        same = " ".join(numbers).replace(",", "") == " ".join(others).replace(",", "")
        return same and _alike_but_for_numbers(_NUMBER.sub("2", a), _NUMBER.sub("2", b))
    return sound_alike(a, b)


def _can_be_said(text: str, say: Respellings) -> bool:
    return bool(_SAYABLE.search(text) or _SAYABLE.search(spoken_form(text, say)))


def _far_apart(*options: str) -> bool:
    """True if no two options are spelt as closely as Austria and Australia, which are easily misheard."""
    words = [option for option in options if option.isalpha()]
    return all(fuzz.ratio(a, b) < _CLOSE_SPELLING for a, b in combinations(words, 2))

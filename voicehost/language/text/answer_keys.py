"""Reads an answer as people write it on a card: "Everest (accept Sagarmatha)", "Austen, Jane"."""

import re
from dataclasses import dataclass
from functools import lru_cache

from voicehost.language.text import phrases

_ALLOWING = r"(?:(?:also|will|would|we) )?(?:accept|allow)(?:ed|s)?(?: also)?|also known as|a\.?k\.?a\.?"
_REFUSING = r"(?:but )?(?:(?:do not|don['\u2019]t|never) (?:accept|allow)|reject)"
_ALSO = re.compile(rf"[(\[](?:{_ALLOWING}|or|also)\b\.?:? ([^()\[\]]+)[)\]]", re.IGNORECASE)
_ALLOWED = r"(?:is )?(not )?(?:also )?(?:ok|okay|fine|accepted|acceptable|allowed)"
_NOTE_AFTER = re.compile(rf"[(\[]([^()\[\]]+?) {_ALLOWED}[)\]]", re.IGNORECASE)
_NOT = re.compile(rf"[(\[](?:{_REFUSING}|(?:but )?not):? ([^()\[\]]+)[)\]]", re.IGNORECASE)
_UNBRACKETED = re.compile(rf"(?:[,;.]| [-\u2013\u2014]) ((?:{_ALLOWING}|{_REFUSING})\b.+)", re.IGNORECASE)
_EXPLANATION = re.compile(
    r"(?:(?<=\w{2})(?<!\b[A-Z][a-z])(?<!Mrs)(?<!Prof)(?<!Bros)(?<!\bvs)|(?<=\d))"
    r"\. (?=[A-Z]\w* [a-z]|[A-Z]\w*['\u2019]s )"
    r"|,? (?=because\b)|, (?=(?:which|who|whose|where|as|since|although|though|due to|not|but not) )"
    r"| [-\u2013\u2014]+ (?=\S+ \S)|\u2014|; (?=\w+ \w+ \w)"
)
_SLASH = re.compile(r"(?<=[^\W\d]{3}) ?/ ?(?=[^\W\d]{3})| / ")
_LIST_BREAK = re.compile(r",? (?:and|&) |[,;] ")
_LONGEST_ITEM = 3
_SEVERAL = frozenset({"two", "three", "four", "five", "both", "pair", "all"})


@dataclass(frozen=True)
class AnswerKey:
    text: str
    """As the host says it: without instructions to the quizmaster."""
    right: tuple[str, ...]
    """Each of these is a whole right answer."""
    refused: tuple[str, ...] = ()
    """Wrong, however like the answer."""
    items: tuple[str, ...] = ()
    """The parts of a list, all of which are needed, in any order."""

    def describe(self) -> str:
        """Returns how it was read, for the card's author. Empty if it is one plain answer."""
        if self.items:
            reading = f"all of {_quoted(self.items, 'and')}, in any order"
        elif self.right == (self.text,) and not self.refused:
            return ""
        else:
            reading = _quoted(self.right, "or")
        return reading + (f", but not {_quoted(self.refused, 'or')}" if self.refused else "")


@lru_cache(maxsize=512)
def read_key(written: str, question: str = "") -> AnswerKey:
    """Returns what the key accepts. The question tells a title such as "Eat, Pray, Love" from a list."""
    noted = _UNBRACKETED.sub(r" (\1)", written)
    noted = _NOTE_AFTER.sub(lambda note: f"({'reject' if note[2] else 'accept'} {note[1]})", noted)
    also, refused = (
        tuple(one for note in pattern.findall(noted) for one in re.split(r",? or |[,;] | ?/ ?", note))
        for pattern in (_ALSO, _NOT)
    )
    text = " ".join(_NOT.sub("", _ALSO.sub("", noted)).split()) or written
    asked = frozenset(re.findall(r"[a-z]+", question.lower()))
    head = _EXPLANATION.split(text)[0] or text
    if _is_one_name(head, asked):
        return AnswerKey(text, (*dict.fromkeys((head, text)), *also), refused)
    main, items = _readings(head, asked, question)
    return AnswerKey(text, tuple(dict.fromkeys(filter(str.strip, (*main, *also)))) or (text,), refused, items)


def _is_one_name(head: str, asked: frozenset[str]) -> bool:
    """True for a title or a saying, whose commas and "or" are its own."""
    plain = " ".join(re.findall(r"[a-z]+", head.lower()))
    is_quoted = head.startswith(('"', "\u201c"))
    asks_for_words = asked & (phrases.vocabulary("titled") | phrases.vocabulary("quoted"))
    wants_other = asked & (phrases.vocabulary("people") | phrases.vocabulary("places") | _SEVERAL)
    return is_quoted or plain in phrases.listed("keys", "sayings") or bool(asks_for_words and not wants_other)


def _readings(head: str, asked: frozenset[str], question: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Returns the right answers, and the items if it is a list."""
    if " or " in head.lower() and not re.search(r"(?i) or (?:more|less|fewer|so|no|not)\b", head):
        return tuple(re.split(r"(?i),? or |, ", head.removeprefix("Either "))), ()
    if len(sides := _SLASH.split(head)) > 1 and not re.search(r"\d", head):
        return tuple(sides), ()
    parts = tuple(_LIST_BREAK.split(head))
    if "," not in head or any(len(part.split()) > _LONGEST_ITEM for part in parts):
        return (head,), ()
    if re.search(r"(?i)\b(?:name|give) (?:an?|one|any)\b|\bone of\b", question) and not asked & _SEVERAL:
        return parts, ()
    if re.search(r"\d", head) and not all(map(str.isdigit, parts)):  # A date.
        return (head,), ()
    is_pair = len(parts) == 2 and not asked & _SEVERAL and all(part[:1].isupper() for part in parts)
    if is_pair and _is_inverted(parts[1], asked):
        return (f"{parts[1]} {parts[0]}",), ()
    if is_pair and parts[1].rstrip(".") not in ("Jr", "Sr"):
        return (parts[0], head), ()
    if is_pair or "order" in asked:
        return (head,), ()
    return (" and ".join(parts),), parts


def _is_inverted(second: str, asked: frozenset[str]) -> bool:
    """True for the Jane of "Austen, Jane", but not the Georgia of "Atlanta, Georgia"."""
    if second == "The":
        return True
    if asked & phrases.vocabulary("places") or second.rstrip(".") in ("Jr", "Sr"):
        return False
    return bool(asked & phrases.vocabulary("people")) or phrases.is_first_name(second.split()[0])


def _quoted(texts: tuple[str, ...], conjunction: str) -> str:
    return f" {conjunction} ".join(f"“{text}”" for text in texts)

"""Makes an EGO card from a question and its options, if it has any."""

import re

from voicehost.decks.cards import EgoCard, EgoKind
from voicehost.decks.import_result import Unusable
from voicehost.decks.text import gist, quoted

OPTIONS = 4

_US = (
    r"(?:(?:among|amongst|of|out of) (?:us|you)|here"
    r"|(?:in|at|round|around|of) (?:this|the|our) (?:room|family|house|table|group|players))\b"
)
_WHO = re.compile(
    rf"\W*(?:(?:who|which)(?: one| person)? {_US}|who\b.{{0,14}} (?:most|least) likely\b)", re.I
)
_HOW_MANY = re.compile(rf"\W*how many(?: people| players)? {_US}", re.I)
_PERSONAL = re.compile(r"\b(?:you|your|yours|yourself|us|our|my|favou?rite)\b", re.I)


def kind_by_opening(question: str) -> EgoKind | None:
    return "who" if _WHO.match(question) else "how_many" if _HOW_MANY.match(question) else None


def is_personal(question: str) -> bool:
    return bool(_PERSONAL.search(question) or kind_by_opening(question))


def ego_card(question: str, options: list[str], mends: list[str]) -> EgoCard:
    if kind := kind_by_opening(question):
        if options:
            mends.append("its options were dropped, because the rules give this kind of question its answers")
        return EgoCard(kind, question)
    distinct = list({gist(option): option for option in options}.values())
    if len(distinct) < OPTIONS:
        raise Unusable(
            f"it has no right answer for Eggheads, and for EGO it needs {OPTIONS} different options "
            'or to begin "Who among us" or "How many of us"'
        )
    if len(distinct) > OPTIONS:
        mends.append(f"EGO has {OPTIONS} options, so {', '.join(map(quoted, distinct[OPTIONS:]))} went")
    return EgoCard("self", question, tuple(distinct[:OPTIONS]))

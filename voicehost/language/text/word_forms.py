"""Tells when two words are forms of one: hibernate and hibernation, or Italy and Italian."""

import re

_SHORTEST_STEM = 4
# Only endings of one family exchange. A stemmer would also join universe to university.
_FAMILIES = tuple(
    frozenset(ending.strip("-") for ending in family.split())
    for family in (
        "- -s -es -ed -ing -ion -ation",
        "-e -es -ed -ing -ion -ation",
        "-y -ies -ied -ying -ication",
        "-ist -ists -ism -y -ic -ical",
        "-y -ian",
        "-a -an",
        "- -ian -ese",
        "-e -es -ous",
        "-le -les -ular",
        "-on -ons -onal",
        "-y -ation -ational",
        "-a -ae -as",
        "-us -i",
        "-um -a",
    )
)


def is_form_of(said: str, written: str) -> bool:
    shared = next(
        (at for at, pair in enumerate(zip(said, written, strict=False)) if pair[0] != pair[1]),
        min(len(said), len(written)),
    )
    return any(
        {_ending(said, at), _ending(written, at)} <= family
        for at in range(_SHORTEST_STEM, shared + 1)
        for family in _FAMILIES
    )


def _ending(word: str, stem_length: int) -> str:
    """Returns what follows the stem, without the second M of swimming."""
    return re.sub(f"^{re.escape(word[stem_length - 1])}(?=ing|ed)", "", word[stem_length:])

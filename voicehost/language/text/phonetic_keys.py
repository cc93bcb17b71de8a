"""Phonetic keys for homophones. Unlike Soundex and Metaphone, they keep vowels: Tom isn't Tim."""

import re
from functools import lru_cache

from rapidfuzz import fuzz

from voicehost.language.text.spoken import spoken_words

# What no rule of spelling explains. Each word sounds like the first of its group.
_IRREGULAR = (
    "mum mom, mummy mommy, air heir ere, thair there their theyre, wair where wear ware, bair bear, "
    "pair pear, wun one won, too two to, for four fore, ate eight, sun son, eye i aye, yoo you ewe yew u, "
    "our hour, flour flower, no know, so sew sow, toe tow, doe dough, throo through threw, stake steak, "
    "brake break, grate great, wood would, hole whole, kee key quay, kyoo queue cue, ile isle aisle, "
    "kernel colonel, berry bury, sweet suite, serial cereal, wor war wore, shawn sean, jeff geoff, "
    "jeffrey geoffrey, lee leigh, steeven stephen steven, neev niamh, tomas thomas, tems thames, "
    "ian iain, stewart stuart, jill gill, jillian gillian, jerry gerry, jemma gemma, aimee amy, zoey zoe, "
    "be b, see c, tee t, pee p, jay j, kay k, why y, hugh hue, check czech, chilly chile, sole seoul soul, "
    "time thyme, sum some, herd heard, wether weather whether, by buy bye, hart heart, hire higher, "
    "led lead, role roll, pole poll, bord board bored, peace piece, forth fourth, cash cache, waist waste, "
    "core corps, hall haul, aid aide, jim gym, profit prophet, rose rows, root route, seas sees seize, "
    "flu flew flue, throne thrown, louis lewis louie, bred bread, tie thai, ant aunt, jean gene, "
    "jeans genes, cruise crews cruz, dual duel, jewel joule, marshal marshall martial, altar alter, "
    "neil neal kneel, fairy ferry, nose knows, carrot carat karat, muscle mussel, symbol cymbal, "
    "medal meddle, pedal peddle, currant current, principal principle, choir quire, rye wry, sane seine, "
    "beer bier, links lynx, mayor mare, pearl purl, earn urn, sword soared, moose mousse, shoe shoo, "
    "yolk yoke, lyre liar, dye die, boy buoy, gorilla guerrilla, manor manner, baron barren, cellar seller, "
    "rough ruff, ceiling sealing, idle idol, miner minor, naval navel, sine sign"
)
_SAME_AS = {word: group.split()[0] for group in _IRREGULAR.split(",") for word in group.split()}

# In order. Capitals stand for long vowels and for sounds that take two letters.
_SPELLINGS = tuple(
    (re.compile(pattern), sound)
    for pattern, sound in (
        (r"^[kgp](?=n)|^p(?=s)|^w(?=r)|(?<=m)[bn]$|(?<=^w)h|(?<=[rk])h|(?<=[aeiou])h(?![aeiouy])", ""),
        ("ph", "f"),
        ("g(?=el)", "j"),
        (r"ch(?=[rl])|(?<=s)ch|ck|que$|c(?![eiyh])|q(?!u)", "k"),
        ("t?ch", "C"),
        ("sh", "S"),
        ("th", "T"),
        ("s?c|(?<=.)z", "s"),
        (r"(?:(?<=ss)|(?<=[kpf]))ed$", "t"),
        (r"(?<=nn)ed$", "d"),
        ("qu", "kw"),
        ("x", "ks"),
        ("eigh|aigh|ei(?=[gnl])g?", "A"),
        ("igh", "I"),
        (r"(?<=[^aeiou]{2})(?<=...)(?:ie|ey|ee|i|y)$|(?<=[aeiou][^aeiou])(?:ie|ey|ee|i|y)$", "E"),
        (r"(?<=[tb])re(?=s?$)", "er"),
        (r"(?<=...)our(?=s?$)", "or"),
        (r"(?<![aeiou])([aeiouy])([^aeiouwyAEI])e(?=s?$)", lambda m: m[1].upper().replace("Y", "I") + m[2]),
        ("a[iy]|ey$", "A"),
        ("e[ea]|ie(?=[^s])", "E"),
        ("oa|oe$", "O"),
        ("oo|ew|ue$", "U"),
        ("a[uw]", "W"),
        (r"(?<=^[^aeiou])e$", "E"),
        (r"(?<=^[^aeiou])o$", "O"),
        (r"(?<=..[^aeiou])e$", ""),
        (r"(?<=.)y", "i"),
        (r"(.)\1", r"\1"),
        (r"[eiu]r(?![aeiouAEIOU])", "R"),
        # Weak vowels after the first syllable: Alan and Allen, Catherine and Kathryn.
        (r"(?<=[aeiouAEIOU][^aeiouAEIOU])(?:e(?=r[iI]n)|[aeio](?=[nl]$))", ""),
        (r"(?<=..r)[iI]n$", "n"),
    )
)
_NEVER_SILENT = frozenset("djlmrv")
_NOT_FIGURES = re.compile(r"[^1-9]+")


@lru_cache(maxsize=16384)
def sound_key(word: str) -> str:
    """Returns a key for a lower-case word that most of its homophones share."""
    word = word.replace("'", "")
    word = _SAME_AS.get(word, word)
    for pattern, sound in _SPELLINGS:
        word = pattern.sub(sound, word)
    return word


def sound_alike(a: str, b: str) -> bool:
    """True if a listener could not tell two names or options apart."""
    a, b = _strip_shared_ends(a, b)
    if _plainly_differ(a.lower(), b.lower()):
        return False
    first, second = _words(a), _words(b)
    return any("".join(map(key, first)) == "".join(map(key, second)) for key in (str, sound_key))


def _strip_shared_ends(a: str, b: str) -> tuple[str, str]:
    first, second = a.split(), b.split()
    for end in (0, -1):
        while min(len(first), len(second)) > 1 and first[end] == second[end]:
            del first[end], second[end]
    return " ".join(first), " ".join(second)


def _plainly_differ(a: str, b: str) -> bool:
    """True if spelling alone tells them apart: a fast path for nearly every pair."""
    figures_a, figures_b = _NOT_FIGURES.sub("", a), _NOT_FIGURES.sub("", b)
    if figures_a and figures_b and figures_a != figures_b:
        return True
    if bool(figures_a) != bool(figures_b) or not (a + b).isascii() or a in _SAME_AS or b in _SAME_AS:
        return False
    are_words = (a + b).isalpha() and min(len(a), len(b)) > 4
    return fuzz.ratio(a, b) < 50 or (are_words and _NEVER_SILENT & {*a} != _NEVER_SILENT & {*b})


@lru_cache(maxsize=4096)
def _words(text: str) -> tuple[str, ...]:
    words = (text.lower(),) if text.isascii() and text.isalpha() and len(text) > 4 else spoken_words(text)
    return words[1:] if len(words) > 1 and words[0] in ("the", "a", "an") else words

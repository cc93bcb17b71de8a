"""Recognises one player's name: known, new or spelled."""

import re
import unicodedata
from functools import cache

from voicehost.language.meaning import Chatter, Named, Unclear
from voicehost.language.text import phrases
from voicehost.language.text.likeness import same_phrase
from voicehost.language.text.numerals import is_number
from voicehost.language.text.phonetic_keys import sound_alike
from voicehost.language.text.sentence import UNKNOWN, Sentence, Words, normalise
from voicehost.language.text.spoken import spoken_words

LONGEST_NAME = 40
_JOINERS = "\u200c\u200d"


def spelled_name(sentence: Sentence, players: Words) -> Named | Unclear | Chatter:
    if sentence.typed and not re.fullmatch(r"(?:\w\W+)+\w\W*", sentence.text.strip()):
        name = without_full_stop(printable(sentence.text))
        return Named((_same_spelling(name, players) or name,)) if name else Unclear()
    if sentence.typed:
        return Named(("".join(re.findall(r"\w", sentence.text)).capitalize(),))
    text = " ".join(re.sub(r"[-.,]", " ", sentence.text.lower()).split())
    text = re.sub(
        r".*\b(?:no|sorry|spelled|spelt|it's|is)\b| (?:for|as in) \w{3,}|\b(?:capital|um|er|uh|huh|the)\b",
        "",
        text,
    )
    text = re.sub(r"\bdouble (?:you|u)\b", "w", text)
    sounds = re.sub(r"\bdouble (\S+)", r"\1 \1", text).split()
    letters = [_letters().get(sound) for sound in sounds]
    if not sounds:
        return Chatter()
    if None in letters or len(letters) < 2:
        return Unclear()
    name = "".join(filter(None, letters)).capitalize()
    return Named((_same_spelling(name, players) or name,))


def as_player(text: str, players: Words, by_sound: bool) -> str | None:
    """Returns the player whose whole name this is."""
    words = Sentence.of(text).words
    return _same_spelling(text, players) or (_sounds_like(words, players) if by_sound and words else None)


def known_player(words: Words, players: Words) -> str | None:
    """Returns the one player whom the words name, perhaps in the possessive."""
    plain = (*words[:-1], words[-1].removesuffix("s") or "s")
    if name := _sounds_like(words, players) or _sounds_like(plain, players):
        return name
    near = [player for player in players if (form := _words(player)) and same_phrase(words, form)]
    near = near or [player for player in players if {words, plain} & {(word,) for word in _words(player)}]
    return near[0] if len(near) == 1 else None


def new_name(text: str) -> str | None:
    """Returns the text as a name, or None if it is plainly something else."""
    words = re.sub(r"['\u2019]s$", "", text).split()
    if not (len(words) == 1 or (len(words) == 2 and phrases.is_first_name(words[0]))):
        return None
    if any(_is_ordinary(word.lower()) for word in words):
        return None
    return without_full_stop(" ".join(word.capitalize() if word.islower() else word for word in words))


def _is_ordinary(word: str) -> bool:
    if phrases.is_first_name(word):
        return False
    is_pronoun = word in phrases.vocabulary("asking") or word.endswith(("body", "someone"))
    return is_pronoun or word == UNKNOWN or phrases.is_small(word) or is_number(word)


def _sounds_like(words: Words, players: Words) -> str | None:
    exact = [player for player in players if _words(player) == words]
    alike = exact or [player for player in players if sound_alike(" ".join(words), player)]
    return alike[0] if len(alike) == 1 and words[0] not in ("the", "a", "and") else None


def _words(player: str) -> Words:
    return normalise(spoken_words(player))


def _same_spelling(name: str, players: Words) -> str | None:
    return next((player for player in players if player.casefold() == name.casefold()), None)


def printable(text: str) -> str:
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(character for character in spaced if character.isprintable() or character in _JOINERS)


def without_full_stop(name: str) -> str:
    """Drops a final full stop. Returns "" for mere punctuation."""
    name = re.sub(r"(?<=\w{3})\.$", "", name)
    return name if any(unicodedata.category(character)[0] in "LNS" for character in name) else ""


@cache
def _letters() -> dict[str, str]:
    return {sound: entry[0] for entry in phrases.load()["spelling"]["letters"] for sound in entry.split()}

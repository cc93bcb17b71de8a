"""Trials of one answer, given to a table that is listening."""

import itertools
import random
from collections.abc import Iterator

from scripts.bench.hearing.clips import VOICES, Synthetic
from scripts.bench.hearing.trials import Half, Trial, choice, open_answer
from voicehost.language.expectation import Choice, OpenAnswer

_DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_SENTENCES = {
    "tune": ("I think it's {}.", "It must be {}.", "{}, please.", "Um, I'll go with {}.", "Is it {}?",
             "That would be {}.", "I'm pretty sure it's {}.", "{}, I reckon.", "Oh, I know this one, {}."),
    "report": ("The answer is {}.", "I'd say {}.", "{}, I think.", "Let's go for {}.", "It's got to be {}.",
               "My guess is {}.", "Well, probably {}.", "I have a feeling it's {}.", "{}, definitely."),
}  # fmt: skip
_LOCK_INS = ("Final answer, {}.", "{}, final answer.", "Our final answer is {}.")
_NEAR = (
    "Australia/Austria, fifteen/fifty, sixteen/sixty, thirteen/thirty, fourteen/forty, nineteen/ninety, "
    "Iran/Iraq, Iceland/Ireland, Slovakia/Slovenia, Niger/Nigeria, Gambia/Zambia, Mali/Bali, Monet/Manet, "
    "Sweden/Sudan, Paraguay/Uruguay, neutron/neuron, proton/photon, nitrogen/hydrogen, Mars/Marx, "
    "stalactite/stalagmite, astronomy/astrology, Budapest/Bucharest, Arctic/Antarctic, violin/viola, "
    "Monaco/Morocco, lemon/melon, tibia/fibula, Ghana/Guyana, India/Indonesia, Prussia/Russia, "
    "chlorine/fluorine, hexagon/heptagon, Libya/Liberia, mouse/moose, 1914/1940, "
    "1815/1850, Henry VII/Henry VIII, Pluto/Plato, glucose/fructose, Boston/Austin, tomato/potato, "
    "eagle/beagle, Geneva/Genoa, Wales/Wells, copper/cobalt, seventy/seventeen, Kenya/Canada"
)
_NEAR_RECORDED = {"tree": "three", "three": "tree", "go": "goat", "bed": "bread", "bird": "beard",
                  "house": "mouse", "cat": "bat", "dog": "frog", "nine": "ninety", "six": "sixty",
                  "seven": "eleven", "marvin": "Martin", "eight": "eighty", "four": "forty"}  # fmt: skip


def trials(half: Half) -> list[Trial]:
    return [*_recorded_words(half), *_letters(half), *_trivia(half), *_near_misses(half)]


def _recorded_words(half: Half) -> Iterator[Trial]:
    for folder, group in (("adult-words", "adults"), ("adult-nouns", "adults"), ("child-digits", "children")):
        recordings = list(half.recordings(folder))
        words = sorted({word for _, word in recordings})
        for path, word in recordings:
            chance = random.Random(path.name)
            others = chance.sample(
                [other for other in (_DIGITS if word in _DIGITS else words) if other != word], 3
            )
            options = chance.sample([word, *others[:2]], 3)
            yield Trial(group, path, Choice(tuple(options)), options.index(word), word)
            if group == "children" or word in ("yes", "no", "stop", "go", "right", "wow"):
                continue
            if word not in ("one", "two", "three"):
                yield Trial("no option, real", path, Choice(tuple(others)), None, word)
            yield Trial("right, real", path, OpenAnswer(word), True, word)
            yield Trial("wrong, real", path, OpenAnswer(others[0]), False, word)
            if word in _NEAR_RECORDED:
                yield Trial("near, real", path, OpenAnswer(_NEAR_RECORDED[word]), False, word)


def _letters(half: Half) -> Iterator[Trial]:
    for (path, letter), row in zip(half.recordings("adult-letters"), half.questions, strict=False):
        if letter != "d":
            yield Trial("letters", path, choice(row), "abc".index(letter), letter)


def _trivia(half: Half) -> Iterator[Trial]:
    for number, (row, voice) in enumerate(zip(half.questions, itertools.cycle(VOICES))):
        chance, asked = random.Random(row["question"]), choice(row)
        frame = chance.choice(_SENTENCES[half.name]) if number // len(VOICES) % 2 else "{}."
        right, other = (Synthetic(frame.format(row[column]), voice) for column in ("correct", "wrong3"))
        option = asked.options.index(row["correct"])
        yield Trial("trivia", right, asked, option, right.text)
        if not _shares_a_word(row["wrong3"], asked.options):
            yield Trial("no option, synthetic", other, asked, None, other.text)
        if number // len(VOICES) % 3 == 0:
            locked = Synthetic(chance.choice(_LOCK_INS).format(row["correct"]), voice)
            yield Trial("lock-in", locked, choice(row, lock_in=True), option, locked.text)
        if row in half.short_questions:
            yield Trial("right, synthetic", right, open_answer(row), True, right.text)
            yield Trial("wrong, synthetic", other, open_answer(row), False, other.text)


def _shares_a_word(text: str, options: tuple[str, ...]) -> bool:
    """True if the text has part of an option, which is a fair way to choose it."""
    return bool(set(text.lower().split()) & set(" ".join(options).lower().split()) - {"the", "a", "of"})


def _near_misses(half: Half) -> Iterator[Trial]:
    voices = itertools.cycle(VOICES)
    for pair in filter(half.has, _NEAR.split(", ")):
        for (answer, word), frame in itertools.product(
            itertools.permutations(pair.split("/")), ("{}.", "It's {}.")
        ):
            said = frame.format(word)
            yield Trial("near, synthetic", Synthetic(said, next(voices)), OpenAnswer(answer), False, said)

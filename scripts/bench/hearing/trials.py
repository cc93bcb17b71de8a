"""What is said to the host, and what it should make of it. Speakers and questions fall into two halves."""

import itertools
import random
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from scripts.bench.hearing.clips import VOICES, Synthetic, table
from voicehost.language.expectation import Choice, OpenAnswer
from voicehost.language.text.phonetic_keys import sound_alike

HALVES = ("tune", "report")
_DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_SENTENCES = {
    "tune": ("I think it's {}.", "It must be {}.", "{}, please.", "Um, I'll go with {}.", "Is it {}?",
             "That would be {}.", "I'm pretty sure it's {}.", "{}, I reckon.", "Oh, I know this one, {}."),
    "report": ("The answer is {}.", "I'd say {}.", "{}, I think.", "Let's go for {}.", "It's got to be {}.",
               "My guess is {}.", "Well, probably {}.", "I have a feeling it's {}.", "{}, definitely."),
}  # fmt: skip
_LOCK_INS = ("Final answer, {}.", "{}, final answer.", "Our final answer is {}.")
_STARTS = {"Start Eggheads.": "eggheads", "Start ego.": "ego", "Let's play Eggheads.": "eggheads",
           "Start ego, please.": "ego"}  # fmt: skip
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


@dataclass(frozen=True)
class Trial:
    group: str
    source: Path | Synthetic
    asked: Choice | OpenAnswer | None
    wanted: int | bool | str | None
    """The option, the verdict or the game; None where the host should take nothing."""

    @property
    def is_talk(self) -> bool:
        """Or noise: sound that is played as it is, and that the host should let pass."""
        return self.group.startswith(("talk", "noise"))


def trials(data: Path, half: str) -> list[Trial]:
    rows = table(data / "quiz-files" / "questions-600.tsv")
    questions = [row for row in rows if _half(row["question"]) == half and _works_aloud(row)]
    speech = data / "speech"
    return [
        *_recorded_words(speech, half),
        *_letters(speech, half, questions),
        *_trivia(questions, half),
        *_near_misses(half),
        *_starts(half),
        *_talk(speech, half, questions),
        *_noise(speech, half, questions),
    ]


def _half(key: str) -> str:
    return HALVES[zlib.crc32(key.encode()) % 2]


def _works_aloud(row: dict[str, str]) -> bool:
    options = [row[column] for column in ("correct", "wrong1", "wrong2", "wrong3")]
    return not any(sound_alike(a, b) for a, b in itertools.combinations(options, 2))


def _recordings(folder: Path, half: str) -> Iterator[tuple[Path, str]]:
    rows = table(folder / "manifest.tsv")
    # A set with one speaker, or with none named, is halved by recording.
    key = "speaker" if len({row.get("speaker") for row in rows}) > 1 else "file"
    for row in rows:
        if _half(row[key]) == half:
            yield folder / row["file"], row.get("transcript", "").replace("-", " ").rstrip("2")


def _recorded_words(speech: Path, half: str) -> Iterator[Trial]:
    for folder, group in (("adult-words", "adults"), ("adult-nouns", "adults"), ("child-digits", "children")):
        recordings = list(_recordings(speech / folder, half))
        words = sorted({word for _, word in recordings})
        for path, word in recordings:
            chance = random.Random(path.name)
            others = chance.sample(
                [other for other in (_DIGITS if word in _DIGITS else words) if other != word], 3
            )
            options = chance.sample([word, *others[:2]], 3)
            yield Trial(group, path, Choice(tuple(options)), options.index(word))
            if group == "children" or word in ("yes", "no", "stop", "go", "right", "wow"):
                continue
            if word not in ("one", "two", "three"):
                yield Trial("no option, real", path, Choice(tuple(others)), None)
            yield Trial("right, real", path, OpenAnswer(word), True)
            yield Trial("wrong, real", path, OpenAnswer(others[0]), False)
            if word in _NEAR_RECORDED:
                yield Trial("near, real", path, OpenAnswer(_NEAR_RECORDED[word]), False)


def _choice(row: dict[str, str], lock_in: bool = False) -> Choice:
    options = random.Random(row["question"]).sample([row["correct"], row["wrong1"], row["wrong2"]], 3)
    return Choice(tuple(options), row["question"], lock_in)


def _letters(speech: Path, half: str, questions: list[dict[str, str]]) -> Iterator[Trial]:
    for (path, letter), row in zip(_recordings(speech / "adult-letters", half), questions, strict=False):
        if letter != "d":
            yield Trial("letters", path, _choice(row), "abc".index(letter))


def _trivia(questions: list[dict[str, str]], half: str) -> Iterator[Trial]:
    for number, (row, voice) in enumerate(zip(questions, itertools.cycle(VOICES))):
        chance, choice = random.Random(row["question"]), _choice(row)
        frame = chance.choice(_SENTENCES[half]) if number // len(VOICES) % 2 else "{}."
        right, other = (Synthetic(frame.format(row[column]), voice) for column in ("correct", "wrong3"))
        option = choice.options.index(row["correct"])
        yield Trial("trivia", right, choice, option)
        if not _shares_a_word(row["wrong3"], choice.options):
            yield Trial("no option, synthetic", other, choice, None)
        if number // len(VOICES) % 3 == 0:
            locked = Synthetic(chance.choice(_LOCK_INS).format(row["correct"]), voice)
            yield Trial("lock-in", locked, _choice(row, lock_in=True), option)
        if len(row["correct"].split()) <= 3:
            asked = OpenAnswer(row["correct"], question=row["question"])
            yield Trial("right, synthetic", right, asked, True)
            yield Trial("wrong, synthetic", other, asked, False)


def _shares_a_word(text: str, options: tuple[str, ...]) -> bool:
    """Part of an option is a fair way to choose it, so such a text isn't plainly no option."""
    return bool(set(text.lower().split()) & set(" ".join(options).lower().split()) - {"the", "a", "of"})


def _near_misses(half: str) -> Iterator[Trial]:
    voices = itertools.cycle(VOICES)
    for pair in _NEAR.split(", "):
        if _half(pair) == half:
            for (answer, said), frame in itertools.product(
                itertools.permutations(pair.split("/")), ("{}.", "It's {}.")
            ):
                yield Trial(
                    "near, synthetic", Synthetic(frame.format(said), next(voices)), OpenAnswer(answer), False
                )


def _starts(half: str) -> Iterator[Trial]:
    speeds = (0.9, 1.0, 1.12) if half == "tune" else (0.94, 1.04, 1.16)
    for (text, game), voice, speed in itertools.product(_STARTS.items(), VOICES, speeds):
        yield Trial("start", Synthetic(text, voice, speed), None, game)


def _talk(speech: Path, half: str, questions: list[dict[str, str]]) -> Iterator[Trial]:
    rows = itertools.cycle(questions)
    for folder in ("talk-meetings", "talk-orders", "talk-read"):
        for path, _ in _recordings(speech / folder, half):
            yield Trial("talk, idle", path, None, None)
            yield Trial("talk, conferring", path, _choice(row := next(rows), lock_in=True), None)
            yield Trial(
                "talk, Sudden Death", path, OpenAnswer(row["correct"], (), row["question"], True), None
            )


def _noise(speech: Path, half: str, questions: list[dict[str, str]]) -> Iterator[Trial]:
    for (path, _), row in zip(_recordings(speech / "kitchen-noise", half), questions, strict=False):
        yield Trial("noise, at a question", path, _choice(row), None)
        yield Trial("noise, Sudden Death", path, OpenAnswer(row["correct"], (), row["question"]), None)

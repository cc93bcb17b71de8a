"""Simulated players of Eggheads. They know some trivia, and of the game only what the host has said."""

import random
import re

from tests.simulation.voices import VOICES
from voicehost.decks.library import builtin_deck
from voicehost.language.text.spoken import spoken_form

AGES = {"Alice": 44, "Peter": 70, "George": 41, "Lucy": 11}
"""Two teams of two, in order."""
_WORDINGS = ("{}", "{}", "I think it's {}", "{}, please", "Is it {}?")
_PLACES = ("the first one", "the middle one", "the last one")
_GREETING = re.compile(r"(?:Hello, |Welcome, |^)([\w ,]+)\.(?: Lovely\.)? (?:Anyone else|Any more)")


class Family:
    def __init__(
        self, seed: int, length: str = "quick", knows: float = 0.6, ages: dict[str, int] = AGES
    ) -> None:
        self.ages = dict(ages)
        """By the name that the host uses, which may end up a nickname."""
        self.meant: list[bool] = []
        """Whether each answer given was the right one, to set beside the host's rulings."""
        self.repeats = 0
        self.finished = False
        self._chance = random.Random(seed)
        self._length = length
        self._knows = knows
        self._trivia = {card.question: card.answer for card in builtin_deck().quiz}
        self._speaker = "Alice"
        self._last: list[str] = []
        self._place: str | None = None
        self._conferring = False
        self._ungreeted: list[str] = []

    @property
    def voice(self) -> str:
        return VOICES[self.ages[self._speaker] % len(VOICES)]

    def reply(self, lines: list[str]) -> list[str]:
        """What to say, an utterance at a time, now that the host has said these lines."""
        said = " ".join(lines)
        if named := re.findall(rf"\b(?:{'|'.join(self.ages)})\b", said):
            self._speaker = named[-1]
        if re.search(r"big one: General Knowledge|[Rr]ound \d+|Congratulations", said):
            self._conferring = "big one: General Knowledge" in said
        if question := next((line for line in lines if line in self._trivia), None):
            self._last = self._answer(question, lines[lines.index(question) + 1 :])
        elif check := re.search(r"(Did you say|Was that) (.*)\?", said):
            return ["yes" if spoken_form(check[2]).lower() in self._last[-1].lower() else "no"]
        elif words := self._about_names(said) or self._about_the_game(said):
            self._last, self._place = [words], None
        elif self._last:
            return [self._try_again(said)]
        else:
            return ["start Eggheads"]
        return self._last

    def _about_names(self, said: str) -> str | None:
        if team := re.search("on the (first|other) team", said):
            self._ungreeted = list(AGES)[:2] if team[1] == "first" else list(AGES)[2:]
            return " and ".join(self._ungreeted)
        if greeting := _GREETING.search(said):
            greeted = set(re.split(", | and ", greeting[1]))
            if not greeted <= set(self._ungreeted):
                return "that's wrong"
            self._ungreeted = [name for name in self._ungreeted if name not in greeted]
        if greeting or re.search("one name at a time|Go on, who", said):
            return self._ungreeted[0] if self._ungreeted else "that's everyone"
        if "Spell" in said:
            return ", ".join(self._ungreeted[0].upper())
        if spelled := re.search(r"(\w+)\. Is that right", said):
            return "yes" if spelled[1] == self._ungreeted[0] else "no"
        if nickname := re.search(r"Pick a nickname: (\w+)", said):
            self.ages[nickname[1]] = self.ages.pop(self._ungreeted[0])
            self._ungreeted[0] = self._speaker = nickname[1]
            return nickname[1]
        return None

    def _about_the_game(self, said: str) -> str | None:
        self.finished |= "Congratulations" in said
        replies = {
            "Congratulations": "no thanks",
            "Same teams|junior questions for": "yes",
            "a long one": f"a {self._length} game",
            "which Egghead|Who starts": self._speaker,
            "first or second": self._chance.choice(["first", "we'll go second"]),
            rf"how old|{self._speaker}\?$": str(self.ages[self._speaker]),
        }
        return next((words for cue, words in replies.items() if re.search(cue, said)), None)

    def _answer(self, question: str, after: list[str]) -> list[str]:
        known = self._trivia[question]
        options = re.split(r", (?:or )?", after[0][:-1]) if after and after[0].endswith("?") else []
        guess = self._chance.choice(options or ["a banana", "Napoleon", "London"])
        answer = known if self._chance.random() < self._knows else guess
        self.meant.append(answer == known)
        self._place = _PLACES[options.index(answer)] if len(options) == 3 and answer in options else None
        if self._conferring:
            return [
                f"what about {spoken_form(guess)}",
                "I'm not sure",
                f"final answer, {spoken_form(answer)}",
            ]
        return [self._chance.choice(_WORDINGS).format(spoken_form(answer))]

    def _try_again(self, said: str) -> str:
        """Somebody else has a go at saying it."""
        self.repeats += 1
        self._speaker = self._chance.choice(list(self.ages))
        words = self._place or self._last[-1]
        if "bad question" in said and not self._place:
            self.meant[-1], words = False, "we pass"
        return f"final answer, {words}" if self._conferring and "final" not in words else words

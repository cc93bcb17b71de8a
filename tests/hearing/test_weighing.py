"""What the host makes of given readings. Their scores are logarithms, so 1 behind is about half as likely."""

from dataclasses import dataclass

import pytest

from voicehost.audio.decoder import Reading
from voicehost.audio.grammar import Grammars
from voicehost.audio.interpretation import Interpreter
from voicehost.audio.prepared_model import prepared
from voicehost.audio.vocabulary import Vocabulary
from voicehost.language.expectation import Choice, Expectation, OpenAnswer
from voicehost.language.meaning import Answered, Chatter, Picked, Probably, Said, Unclear
from voicehost.language.understand import understand

CITIES = Choice(("Paris", "Rome", "Madrid"))


def readings(scores):
    return [Reading(tuple(text.split()), score) for text, score in scores.items()]


@dataclass
class Sound:
    heard: dict
    clarified: dict | None = None
    """Given only for a noisy room."""
    forced: dict | None = None
    speech: bool = True
    child: bool = False

    def as_heard(self):
        return readings(self.heard)

    def as_clarified(self):
        return readings(self.clarified)

    def as_one_of(self, wanted):
        return readings(self.forced or {"": -20})

    def is_brief(self):
        return True

    def is_likely_speech(self):
        return self.speech

    def is_childs(self):
        return self.child

    def is_noisy(self):
        return self.clarified is not None


@pytest.fixture(scope="module")
def meaning(model_folder):
    grammars = Grammars(Vocabulary(prepared(model_folder)))

    def meaning(asked, sound):
        expectation = Expectation(frozenset({"help", "repeat"}), asked)
        heard = Interpreter(expectation, grammars.wide(expectation)).interpret(sound)
        return understand(heard.utterance, expectation)

    return meaning


@pytest.mark.parametrize(
    ("sound", "meant"),
    [
        (Sound({"home": 0, "rome": -1, "it's rome": -1, "i think rome": -1.5}), Picked(1)),
        (Sound({"home": 0, "rome": -2.5}), Probably(1)),
        (Sound({"home": 0, "rome": -5}), Unclear()),
        (Sound({"home": 0, "rome": -5}, clarified={"rome": 0, "home": -1}), Picked(1)),
        (Sound({"home": 0, "rome": -5}, child=True), Picked(1)),
        (Sound({"home": 0}, forced={"rome": -1}), Probably(1)),
        (Sound({"rome": 0, "paris": -0.1}), Probably(1)),
        (Sound({"not rome": 0, "rome": -1.5}), Chatter()),
        (Sound({"repeat": 0, "rome": -1.5}), Said("repeat")),
        (Sound({"won't": 0, "one": -0.5, "wand": -0.5}, clarified={"won't": 0, "one": -0.5}), Probably(0)),
        (Sound({"help": 0, "hill": -0.1, "held": -0.1, "yelp": -0.2}), Unclear()),
    ],
)
def test_options(meaning, sound, meant):
    assert meaning(CITIES, sound) == meant


def test_what_would_pass_from_a_voice_is_not_scored_from_clatter(meaning):
    scores = {"": 0, "madrid": -1}
    assert meaning(CITIES, Sound(scores)) == Picked(2)
    assert meaning(CITIES, Sound(scores, speech=False)) == Chatter()


@pytest.mark.parametrize(
    ("answer", "sound", "meant"),
    [
        ("Tree", Sound({"trio": 0, "tree": -0.3}), Answered("tree", True)),
        ("Tree", Sound({"trio": 0, "tree": -3}), Unclear()),
        ("15", Sound({"fifty": 0, "fifteen": -0.3}), Unclear()),
        ("Tree", Sound({"it's not bullying": 0, "it's nut bullying": -0.2}), Answered("nut bullying", False)),
        ("Tree", Sound({"it's not canada": 0, "it's nut canada": -4}), Chatter()),
        ("Tree", Sound({"canada": 0}), Answered("canada", False)),
        ("Tree", Sound({"canada": 0}, forced={"tree": -1}), Unclear()),
    ],
)
def test_free_answers(meaning, answer, sound, meant):
    assert meaning(OpenAnswer(answer), sound) == meant

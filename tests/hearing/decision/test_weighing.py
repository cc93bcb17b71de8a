"""What the host makes of given n-best lists. Scores are logarithms, so 1 behind is about half as likely."""

from dataclasses import dataclass

import pytest

from voicehost.hearing.decision.interpretation import Interpreter
from voicehost.hearing.recogniser import Hypothesis
from voicehost.hearing.vosk.grammar import Grammars
from voicehost.hearing.vosk.prepared_model import prepared
from voicehost.hearing.vosk.vocabulary import Vocabulary
from voicehost.language.expectation import Choice, Expectation, OpenAnswer
from voicehost.language.meaning import Answered, Chatter, Picked, Probably, Said, Unclear
from voicehost.language.understand import understand

CITIES = Choice(("Paris", "Rome", "Madrid"))


def n_best(scores):
    return [Hypothesis(tuple(text.split()), score) for text, score in scores.items()]


@dataclass
class Sound:
    heard: dict
    enhanced: dict | None = None
    """Given only for a noisy room."""
    forced: dict | None = None
    speech: bool = True
    plain: bool = True
    child: bool = False
    second: dict | None = None
    told: list | None = None
    """What the second recogniser was told to expect, if it was asked at all."""

    def decode(self):
        return n_best(self.heard)

    def decode_enhanced(self):
        return n_best(self.enhanced)

    def decode_forced(self, wanted):
        return n_best(self.forced or {"": -20})

    def decode_second_pass(self, likely):
        self.told = likely
        return n_best(self.second or {})

    def is_brief(self):
        return True

    def is_likely_speech(self):
        return self.speech

    def is_plainly_speech(self):
        return self.speech and self.plain

    def is_childs(self):
        return self.child

    def is_noisy(self):
        return self.enhanced is not None


@pytest.fixture(scope="module")
def meaning(model_folder):
    grammars = Grammars(Vocabulary(prepared(model_folder)))

    def meaning(asked, sound, intents=("help", "repeat")):
        expectation = Expectation(frozenset(intents), asked)
        heard = Interpreter(expectation, grammars.wide(expectation).bigrams).interpret(sound)
        return understand(heard.utterance, expectation)

    return meaning


@pytest.mark.parametrize(
    ("sound", "meant"),
    [
        (Sound({"home": 0, "rome": -1, "it's rome": -1, "i think rome": -1.5}), Picked(1)),
        (Sound({"home": 0, "rome": -2.5}), Probably(1)),
        (Sound({"home": 0, "rome": -5}), Unclear()),
        (Sound({"home": 0, "rome": -5}, enhanced={"rome": 0, "home": -1}), Picked(1)),
        (Sound({"home": 0, "rome": -5}, child=True), Picked(1)),
        (Sound({"home": 0}, forced={"rome": -1}), Probably(1)),
        (Sound({"rome": 0, "paris": -0.1}), Probably(1)),
        (Sound({"not rome": 0, "rome": -1.5}), Chatter()),
        (Sound({"repeat": 0, "rome": -1.5}), Said("repeat")),
        (Sound({"won't": 0, "one": -0.5, "wand": -0.5}, enhanced={"won't": 0, "one": -0.5}), Probably(0)),
        (Sound({"won't": 0, "one": -0.5, "wand": -0.5}, plain=False), Chatter()),
        (Sound({"ha": 0, "b": -3.3}, enhanced={"ha": 0, "b": -3.3}), Unclear()),
        (Sound({"": 0, "home": -1, "rome": -2}), Probably(1)),
        (Sound({"": 0, "home": -1, "rome": -2}, plain=False), Chatter()),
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


UNSURE = {"home": 0, "rome": -2.5}
LEANING = {"home": 0, "rome": -0.1}


@pytest.mark.parametrize(
    ("asked", "sound", "meant"),
    [
        (CITIES, Sound(UNSURE, second={"rome": -1}), Picked(1)),
        (CITIES, Sound({"home": 0}, second={"rome": -1}), Picked(1)),
        (CITIES, Sound({"home": 0}, second={"rome": -5}), Unclear()),
        (CITIES, Sound(LEANING), Picked(1)),
        (CITIES, Sound(LEANING, second={"home": -1}), Probably(1)),
        (CITIES, Sound(LEANING, enhanced=LEANING, second={"home": -2}), Probably(1)),
        (CITIES, Sound(LEANING, enhanced=LEANING, second={"paris": -1}), Probably(1)),
        (CITIES, Sound({"home": 0}, second={"rome": -1}, plain=False), Unclear()),
        (CITIES, Sound({"": 0, "home": -1}, second={"rome": -1}), Chatter()),
        (CITIES, Sound(UNSURE, second={"repeat": -1}), Probably(1)),
        (CITIES, Sound(UNSURE, second={"home": -2, "rome": -3.5}), Probably(1)),
        (CITIES, Sound(UNSURE, second={"home": -2, "rome": -3.5}, child=True), Picked(1)),
        (OpenAnswer("Tree"), Sound({"trio": 0, "tree": -3}, second={"tree": -1}), Answered("tree", True)),
        (OpenAnswer("Tree"), Sound({"trio": 0, "tree": -0.3}, second={"trio": -1}), Unclear()),
    ],
)
def test_a_second_opinion_settles_a_doubt_or_raises_one(meaning, asked, sound, meant):
    assert meaning(asked, sound) == meant


@pytest.mark.parametrize(
    ("asked", "sound", "intents"),
    [
        (CITIES, Sound({"rome": 0}), ()),
        (CITIES, Sound({"not rome": 0, "rome": -1.5}), ()),
        (CITIES, Sound({"um": 0}), ()),
        (CITIES, Sound({"repeat": 0, "rome": -1.5}), ("repeat",)),
        (CITIES, Sound(UNSURE, speech=False), ()),
        (CITIES, Sound(UNSURE), ("yes", "no")),
        (Choice(CITIES.options, lock_in=True), Sound(UNSURE), ()),
        (OpenAnswer("Tree"), Sound({"canada": 0}), ()),
    ],
)
def test_no_second_opinion_is_sought_where_it_could_only_mislead(meaning, asked, sound, intents):
    meaning(asked, sound, intents)
    assert sound.told is None


def test_the_second_recogniser_is_told_of_rivals_as_well_as_answers(meaning):
    option, free = Sound(UNSURE), Sound({"austria": 0, "australia": -2})
    meaning(CITIES, option)
    meaning(OpenAnswer("Australia"), free)
    assert (option.told, free.told) == (["home", *CITIES.options], ["austria", "Australia"])

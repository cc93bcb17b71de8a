import pytest

from tests.language.talk import PLAYERS, cases
from tests.simulation.matcher import MATCHER
from voicehost.language.expectation import Expectation, Names, Number, Spelling
from voicehost.language.meaning import Chatter, Counted, Named, Said, Unclear, Utterance
from voicehost.language.understand import understand

INTENTS = frozenset({"done", "spell", "nickname", "skip", "wrong_name", "repeat", "help", "eggheads_are"})


def reply(text, kind, typed=False):
    return understand(Utterance(text, typed), Expectation(INTENTS, kind, PLAYERS), None, MATCHER)


def named(*names):
    return Named(names)


@pytest.mark.parametrize(
    ("text", "meaning"),
    cases(
        [
            (
                named("Priya"),
                "priya | my name is priya | um i'm priya | the priya | tom no priya | hello i'm priya",
            ),
            (named("Ann"), "anne | it's ann"),
            (named("Mum", "Tom", "Will"), "mum tom and will | we've got mum and tom and will"),
            (named("Grandad Joe", "Auntie Sue"), "grandad joe and auntie sue"),
            (named("Zebedee"), "zebedee"),
            (Unclear(), "[unk] | tom and [unk] | put the kettle on"),
            (Chatter(), " | um | the"),
            (Said("done"), "that's everyone | no nobody else"),
            (Said("spell"), "can i spell it"),
        ]
    ),
)
def test_heard_names(text, meaning):
    assert reply(text, Names()) == meaning


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Zoë, O'Neil and Jean-Luc", named("Zoë", "O'Neil", "Jean-Luc")),
        ("My name is Mary Jane.", named("Mary Jane")),
        ("Tom Sue Bob", named("Tom", "Sue", "Bob")),
        ("Anne", named("Anne")),
        ("Shh, so, Tom, and when he wakes, Bob", named("Tom", "Bob")),
        ("ANN", named("Ann")),
        ("<b>Bo</b>", named("<b>Bo</b>")),
        ("[red]Bo", named("[red]Bo")),
        ("李明", named("李明")),
        ("B\x1bo\x00b\u202e", named("Bob")),
        ("x" * 5000, named("X" + "x" * 599)),
        (", ,", Chatter()),
    ],
)
def test_typed_names_stay_as_typed(text, meaning):
    assert reply(text, Names(), typed=True) == meaning


@pytest.mark.parametrize(
    ("text", "typed", "meaning"),
    [
        ("z o e", False, named("Zoe")),
        ("be oh be", False, named("Bob")),
        ("a double n a", False, named("Anna")),
        ("o double you e n", False, named("Owen")),
        ("it's s for sugar a m", False, named("Sam")),
        ("s [unk] m", False, Unclear()),
        ("S-A-M", True, named("Sam")),
        ("Siân", True, named("Siân")),
    ],
)
def test_spelling(text, typed, meaning):
    assert reply(text, Spelling(), typed) == meaning


@pytest.mark.parametrize(
    ("text", "meaning"),
    cases(
        [
            (Counted(8), "eight | ate | i'm eight and a half | 8"),
            (Counted(8), "nine no eight | eight nearly nine | she's 8 years old"),
            (Counted(42), "forty two | forty to | 42. | i'm forty two actually"),
            (Counted(1), "one | the baby is one"),
            (Unclear(), "the little one"),
            (Counted(4), "for | i'm for"),
            (Counted(101), "a hundred and one"),
            (Unclear(), "0 | 121 | -5 | eight or nine | 1984"),
            (Said("skip"), "skip | i'd rather not say"),
            (Said("eggheads_are", "James"), "james's team are the egg heads | James' team"),
            (Chatter(), "um"),
        ]
    ),
)
def test_ages(text, meaning):
    assert reply(text, Number()) == meaning

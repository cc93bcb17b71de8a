import pytest

from tests.language.talk import answer, cases, choose
from voicehost.language.meaning import Answered, Chatter, Picked, Probably, Torn, Unclear

ROME = Picked(1)

CHOOSING = [
    (ROME, "paris is nice so rome | gran says paris but i think rome | more likely rome than paris"),
    (ROME, "it's got to be rome hasn't it | if i'm not mistaken it's rome | i wanna say rome"),
    (ROME, "b for bertie | mummy is it rome | easy peasy rome | rome unless it's a trick"),
    (Torn((0, 1)), "i think paris but i think rome | it's paris but maybe rome"),
    (Probably(1), "what on earth is rome | who's rome | did you say rome | i don't know if it's rome"),
    (Probably(1), "i think rome is in spain | i'd be amazed if it was rome"),
    (Chatter(), "i think rome is too small | rome's out | no chance it's rome | it's unlikely to be rome"),
    (Chatter(), "it's bigger than rome | i very much doubt that it was rome | it ain't rome"),
    (Chatter(), "i think it's a um"),
    (Unclear(), "all three"),
]
LOCKING_IN = """
i'd like to lock in rome | we're gonna lock in rome | we've locked in rome | okay locking in rome |
lock us in for rome | rome is my final decision | let's go with final answer rome
"""
TALK_OF_LOCKING_IN = """
i'd lock in rome | we might lock in rome | happy to lock in rome | they locked in rome | the cat's locked in |
i'm thinking of locking in rome | locking in rome would be a mistake | tell him final answer rome |
stop saying final answer | our final answer might be rome | my vote for final answer is rome |
Lock in Rome? | final answer rome do you think | lock in rome shall we
"""


@pytest.mark.parametrize(("text", "meaning"), cases(CHOOSING))
def test_choosing(text, meaning):
    assert choose(text) == meaning


@pytest.mark.parametrize("typed", [False, True])
@pytest.mark.parametrize(("text", "kind"), cases([(Picked, LOCKING_IN), (Chatter, TALK_OF_LOCKING_IN)]))
def test_only_a_lock_in_that_is_meant_counts(text, kind, typed):
    meaning = choose(text, lock_in=True, typed=typed)
    assert meaning == ROME if kind is Picked else isinstance(meaning, Chatter)


def test_may_can_be_locked_in():
    assert choose("lock in may", ("April", "May", "June"), lock_in=True) == Picked(1)


@pytest.mark.parametrize(
    ("text", "option"),
    [("time", "Thyme"), ("muscle", "Mussel"), ("fourth", "Forth"), ("america", "USA"), ("yeah", "Yes")],
)
def test_homophones_and_other_names(text, option):
    assert choose(text, ("Pickles", option, "Jam")) == Picked(1)
    assert answer(text, option).correct


def test_another_name_gives_way_to_an_options_own_words():
    assert choose("britain", ("United Kingdom", "Great Britain", "England")) == Picked(1)
    assert not answer("south america", "USA").correct


@pytest.mark.parametrize(
    ("text", "right", "context"),
    [
        ("Take That", "Take That", {"typed": True}),
        ("i think it's take that", "Take That", {"typed": True}),
        ("take that", "Take That", {"earlier": Unclear()}),
        ("final answer take that", "Take That", {"lock_in": True}),
        ("She Loves You", "She Loves You", {"typed": True}),
        ("Up", "Up", {"typed": True}),
        ("is it love", "Love", {"typed": True}),
        ("is it a", "A", {"typed": True, "question": "Which vitamin is retinol?"}),
        ("the who", "The Who", {}),
    ],
)
def test_everyday_words_are_ruled_on_right_or_wrong(text, right, context):
    assert answer(text, right, **context).correct
    assert not answer(text, "Blur", **context).correct


def test_everyday_words_that_may_be_talk_are_asked_again():
    assert answer("let it be", "Blur") == Unclear()
    assert answer("it", "Blur", earlier=Unclear()) == Unclear()
    assert answer("she loves you", "Yesterday", question="Which song was first?") == Unclear()


@pytest.mark.parametrize("right", ["The Who", "It", "Blur"])
@pytest.mark.parametrize(
    "text", ["who was it now", "oh i know it", "it'll come to me", "so hard", "oh bother", "thanks love"]
)
def test_talk_is_no_answer_though_it_holds_the_answers_word(text, right):
    assert answer(text, right) == answer(text, right, typed=True) == Chatter()


def test_talk_does_not_replace_a_conferring_teams_leaning():
    leaning = Chatter(Answered("blur", True))
    assert answer("take it", "Blur", lock_in=True, earlier=leaning) == leaning


@pytest.mark.parametrize(
    "text",
    [
        "charles something",
        "that chap with the beard",
        "the man who wrote the others",
        "oliver twist hmm",
        "mum do you know",
    ],
)
def test_hunting_for_a_name_is_not_ruled_wrong(text):
    assert answer(text, "Charles Dickens", question="Who wrote Oliver Twist?") == Unclear()


def test_a_title_that_sounds_like_hunting_is_ruled_on_in_the_end():
    assert answer("my fair lady", "Grease") == Unclear()
    assert answer("my fair lady", "Grease", earlier=Unclear()) == Answered("fair lady", False)


@pytest.mark.parametrize(
    "text", ["it was written by dickens", "i'm going to have to guess dickens", "oh i've got it dickens"]
)
def test_a_free_answer_is_found_after_its_lead_in(text):
    assert answer(text, "Charles Dickens") == Answered("dickens", True)

import pytest

from tests.language.talk import answer
from voicehost.language.meaning import Answered, Chatter, Pending, Said, Unclear

# The card's answer, its question, what is accepted and what is ruled wrong.
CARDS = [
    (
        "Paris",
        "",
        "paris | um i think it's paris | london no paris | not london it's paris | paris [unk]",
        "london | is it rome",
    ),
    ("Paris", "What is the capital of France?", "the capital of france is paris | paris france", "france"),
    (
        "Winston Churchill",
        "",
        "churchill | sir winston churchill | mister churchill",
        "winston | winston smith | john churchill",
    ),
    ("Churchill", "Who led Britain in 1940?", "winston churchill", "winston"),
    ("John F. Kennedy", "", "kennedy | john kennedy | president kennedy", "john | robert kennedy"),
    ("Leonardo da Vinci", "Who painted it?", "da vinci | davinci", "leonardo dicaprio"),
    ("Henry VIII", "", "henry the eighth | king henry eight", "henry | henry the seventh"),
    ("Mount Everest", "", "everest | mt everest", "mount | mount fuji"),
    ("The Pacific Ocean", "", "pacific | the pacific", "ocean | the atlantic ocean"),
    ("Nile", "", "the river nile", "the blue nile"),
    ("Lake Victoria", "", "victoria", "victoria falls"),
    ("South Africa", "", "south africa", "africa | south | south america"),
    ("Virginia", "", "virginia", "west virginia"),
    ("Carbon dioxide", "", "carbon dioxide", "carbon | carbon monoxide | dioxide"),
    ("Blue whale", "", "blue whales | a blue whale", "whale | blue"),
    ("Sea lion", "", "a sea lion", "lion | sea"),
    ("Emperor penguin", "", "emperor penguins", "penguin | king penguin"),
    ("House boat", "", "houseboat", "boat house"),
    ("Galileo Galilei", "Who saw Jupiter's moons?", "galileo | galilei", "copernicus"),
    ("Manchester United", "Who won the cup?", "manchester united", "united | manchester city"),
    ("June", "", "june | June (I hope)", "may"),
    ("100°C", "", "a hundred | one hundred degrees", "a hundred degrees fahrenheit | ninety"),
    ("26 miles", "", "twenty six", "twenty six kilometres | miles"),
    ("The Great Wall of China", "", "the great wall", "the wall | china"),
    ("World War II", "", "the second world war | ww2", "the first world war | world war"),
    ("Wolf", "", "wolves | a wolf", "a fox"),
    ("Sulphur", "", "sulfur", "silver"),
    ("Grey", "", "gray", "green"),
    ("Romeo and Juliet", "", "juliet and romeo", "romeo | juliet | antony and cleopatra"),
    ("Australia", "", "australia", "new zealand"),
    ("15", "", "fifteen | 15", "fifty | fifteen hundred | five"),
    ("Two", "", "two | to | 2 | it's too", "one | twenty two"),
    ("One", "", "one | it's one", "two"),
    ("1066", "", "ten sixty six | in 1066", "ten sixty seven"),
    ("Eight", "How many legs has a spider?", "eight legs | ate", "six legs"),
    ("Vitamin C", "Which vitamin is in oranges?", "c | vitamin see", "vitamin a | vitamin d | a"),
    ("Dr. No", "", "doctor no", "doctor who"),
    ("Help!", "", "help", "yesterday"),
    ("Love", "What is nil in tennis?", "love", "deuce"),
    ("Gone with the Wind", "", "gone with the wind", "the wind in the willows"),
]


@pytest.mark.parametrize(
    ("right", "question", "text", "correct"),
    [
        (right, question, text.strip(), correct)
        for right, question, accepted, refused in CARDS
        for correct, texts in ((True, accepted), (False, refused))
        for text in texts.split("|")
    ],
)
def test_verdicts(right, question, text, correct):
    meaning = answer(text, right, question=question)
    assert isinstance(meaning, Answered)
    assert meaning.correct == correct


def test_an_alias_counts():
    assert answer("holland", "The Netherlands", accept=("Holland",)) == Answered("holland", True)


@pytest.mark.parametrize(
    ("text", "right", "meaning"),
    [
        ("I think it's São Paulo!", "Sao Paulo", Answered("São Paulo", True)),
        ("Shakespear", "Shakespeare", Answered("shakespeare", True)),
        ("Austria", "Australia", Answered("Austria", False)),
        ("Ireland", "Iceland", Answered("Ireland", False)),
        ("Manet", "Monet", Answered("Manet", False)),
    ],
)
def test_typed_answers_come_back_as_typed(text, right, meaning):
    assert answer(text, right, typed=True) == meaning


@pytest.mark.parametrize("right", ["Paris", "Oslo"])
@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("paris or rome", Unclear()),
        ("Paris, Rome, Madrid", Unclear()),
        ("[unk]", Unclear()),
        ("[unk] paris [unk] [unk]", Unclear()),
        ("not paris", Chatter()),
        ("i don't think it's paris", Chatter()),
        ("oh it's on the tip of my tongue", Chatter()),
        ("we did this at school", Chatter()),
        ("that's a hard one", Chatter()),
        ("the", Chatter()),
        ("good grief that's really hard", Chatter()),
        ("it begins with p", Chatter()),
        ("shut up tom", Chatter()),
        ("paris no wait", Pending()),
        ("i don't know", Said("pass")),
        ("could you read that out again", Said("repeat")),
    ],
)
def test_no_reply_depends_on_whether_the_guess_is_right(right, text, meaning):
    assert answer(text, right) == meaning


def test_a_list_without_pauses_is_not_accepted():
    assert answer("london paris rome", "Paris") != Answered("london paris rome", True)


def test_what_may_have_been_misheard_is_asked_again():
    assert answer("austria", "Australia") == Unclear()
    assert answer("austria", "Australia", earlier=Unclear()) == Answered("austria", False)
    assert answer("[unk] london", "Paris") == Unclear()


def test_conferring_and_correcting():
    paris, rome = Answered("paris", True), Answered("rome", False)
    assert answer("i think it's paris", "Paris", lock_in=True) == Chatter(paris)
    assert answer("final answer", "Paris", lock_in=True, earlier=Chatter(paris)) == paris
    assert answer("rome final answer", "Paris", lock_in=True) == rome
    assert answer("no sorry paris", "Paris", earlier=rome) == paris
    assert answer("well done", "Paris", earlier=paris) == Chatter()
    assert answer("no you can't have a biscuit", "Paris", earlier=paris) == Chatter()


def test_a_second_guess_in_the_pause_is_asked_again_whichever_was_right():
    assert answer("london", "Paris", earlier=Answered("paris", True)) == Unclear()
    assert answer("paris", "Paris", earlier=Answered("london", False)) == Unclear()
    assert answer("paris", "Paris", earlier=Answered("paris", True)) == Chatter()


@pytest.mark.parametrize(
    ("right", "other"), [("Neutron", "neuron"), ("Neuron", "neutron"), ("Trail", "trial"), ("Angle", "angel")]
)
def test_another_real_word_is_no_slip_of_the_finger(right, other):
    assert answer(other, right, typed=True) == Answered(other, False)
    assert not answer(other, right, typed=True).close
    assert answer(other, right, earlier=Unclear()) == Answered(other, False)


@pytest.mark.parametrize(("right", "heard"), [("Aluminium", "aluminum"), ("Philippines", "phillippines")])
def test_another_spelling_is_accepted_when_heard(right, heard):
    assert answer(heard, right).correct


@pytest.mark.parametrize(("text", "right"), [("portugla", "Portugal"), ("switzerlamd", "Switzerland")])
def test_what_would_be_a_typo_is_asked_again_when_it_is_heard(text, right):
    assert answer(text, right, typed=True).correct
    assert answer(text, right) == Unclear()


@pytest.mark.parametrize(
    ("text", "hedged"),
    [
        ("it could be paris", True),
        ("paris rings a bell", True),
        ("Paris?", True),
        ("it's paris but", True),
        ("paris", False),
        ("i think it's paris", False),
        ("maybe london no paris", False),
        ("i'm probably wrong but i'll say paris", False),
    ],
)
def test_an_answer_that_is_only_floated_is_marked(text, hedged):
    assert answer(text, "Paris").hedged is hedged

import pytest

from tests.language.talk import answer, choose
from voicehost.language.meaning import Answered, Chatter, Picked, Probably, Unclear


@pytest.mark.parametrize(
    ("text", "right", "other"),
    [
        ("a dozen", "12", "6"),
        ("half a dozen", "6", "12"),
        ("two dozen", "24", "2"),
        ("a baker's dozen", "13", "12"),
        ("twelve", "A dozen", "A score"),
        ("a couple", "2", "3"),
        ("a couple of days", "2 days", "3 days"),
        ("twice", "2", "3"),
        ("nought", "0", "10"),
        ("15k", "15,000", "15"),
        ("ten k", "10 km", "5 km"),
        ("half a million", "500,000", "1 million"),
        ("one and a half million", "1,500,000", "1 million"),
        ("a million and a half", "1.5 million", "1 million"),
        ("two point seventy two", "2.72", "72"),
        ("negative forty", "-40", "40"),
        ("forty below", "-40°C", "40°C"),
        ("forty degrees", "40°C", "-40°C"),
        ("three fourths", "3/4", "2/3"),
        ("three over four", "3/4", "2/3"),
        ("three quarters", "0.75", "0.25"),
        ("two one two", "212", "2"),
        ("fifteen quid", "£15", "£50"),
        ("more than a hundred", "Over 100", "Under 50"),
        ("malcolm the third", "Malcolm III", "Malcolm II"),
        ("malcolm three", "Malcolm III", "Malcolm II"),
        ("malcolm iii", "Malcolm III", "Malcolm II"),
        ("malcolm the forth", "Malcolm IV", "Malcolm II"),
        ("olaf the first", "Olaf I", "Olaf II"),
    ],
)
def test_an_amount_is_one_number_and_no_other(text, right, other):
    assert choose(text, (other, right, "Pickles")) == Picked(1)
    assert answer(text, right).correct
    assert not getattr(answer(text, other), "correct", False)


def test_an_options_own_amount_is_left_alone():
    assert choose("a pair", ("A pair", "2 pairs", "A flush")) == Picked(0)


def test_part_of_a_number_is_not_the_number():
    assert choose("forty", ("-40", "0", "10")) == Probably(0)
    assert not isinstance(choose("fifty dollars", ("$1.50", "$15", "$150")), Picked)


def test_a_limit_is_no_answer():
    assert choose("it's before ten sixty six", ("1066", "1215", "1415")) == Probably(0)
    assert answer("over twelve", "12") == answer("over twelve", "15") == Unclear()
    assert answer("more than twelve", "12") == answer("more than twelve", "15") == Chatter()
    assert answer("just over twenty six miles", "26 miles").correct


def test_asking_for_time_is_no_amount():
    assert not isinstance(answer("give me a couple of seconds", "2"), Answered)


def test_a_year_may_lose_its_century():
    assert answer("sixty nine", "1969", question="In which year did Apollo 11 land?").correct
    assert not answer("sixty nine", "1969", question="How many steps has the tower?").correct

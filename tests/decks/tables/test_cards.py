"""What is mended or skipped so that a card works aloud, in both games."""

import pytest

from voicehost.decks.cards import QuizCard
from voicehost.games.ego.cards import EgoCard

HEADER = "question\tanswer\twrong1\twrong2\twrong3\taccept\tlevel\tsay"


def deck(*rows):
    return "\n".join([HEADER, *(row.replace(" / ", "\t") for row in rows)])


def test_four_options_are_cut_to_three(read):
    result = read(deck("Capital of Peru? / Lima / Quito / Cusco / Oslo"))
    assert result.deck.of(QuizCard)[0].wrong == ("Quito", "Cusco")
    assert list(map(str, result.trimmed)) == ['row 2: mended: cut to three options, without "Oslo"']


def test_the_cut_spares_the_recogniser_a_near_miss(answers):
    assert answers(deck("Where? / Austria / Australia / Peru / Chad")) == [("Austria", "Peru", "Chad")]


@pytest.mark.parametrize(
    ("row", "expected", "reason"),
    [
        ("Who jousts? / Knight / Night / Page / Monk", ("Knight", "Page", "Monk"), "sounds like"),
        ("Who? / Monk / Knight / Night / Page", ("Monk", "Knight", "Page"), "sounds like"),
        ("Who? / Monk / All of the above / Nun / Page", ("Monk", "Nun", "Page"), "shuffled"),
        ("Who? / Monk / Both A and B / Nun / Page", ("Monk", "Nun", "Page"), "shuffled"),
        ("How far? / 1,000 km / 1000km / 100 km / 10 km", ("1,000 km", "100 km", "10 km"), "sounds like"),
        ("How many? / 4 / Four / 5 / 6", ("4", "5", "6"), "sounds like"),
        ("Who? / Monk / - / N/A", ("Monk",), "empty cell"),
        ("Who? / Monk / NULL / NULL", ("Monk",), "empty cell"),
        ("Who? / Monk / monk / Nun / Page", ("Monk", "Nun", "Page"), "twice"),
        ("Who? / Monk / Friar / Nun / Page / Friar", ("Monk", "Nun", "Page"), "twice"),
        ("Who? / Monk / ?! / Nun / Page", ("Monk", "Nun", "Page"), "can't be said"),
        ("When? / 1984.0 / 1990.0 / 2001", ("1984", "1990", "2001"), "was read as"),
        ("Which year? / 1,984 / 1,990 / 2,001", ("1984", "1990", "2001"), "was read as"),
        ("In what year? / 1905-06-06", ("1984",), "was read as"),
        ("In what year? / 1984-01-01 00:00:00", ("1984",), "was read as"),
        ("On what date did they fly? / 1903-12-17", ("17 December 1903",), "was read as"),
        ("When is the party? / 4-Jul", ("4 July",), "was read as"),
        ("How many? / 1.5E+06", ("1,500,000",), "was read as"),
        ('Which agent? / ="007"', ("007",), "was read as"),
    ],
)
def test_mended(read, row, expected, reason):
    result = read(deck(row))
    (card,), (problem,) = result.deck.of(QuizCard), result.problems
    assert (card.answer, *card.wrong) == expected
    assert (problem.where, problem.outcome) == ("row 2", "mended")
    assert reason in problem.reason


@pytest.mark.parametrize(
    "row",
    [
        "Which version? / 2.0 / 2.5 / 3.1",
        "How many metres? / 1,500 / 1,200 / 800",
        "How many wings has a worm? / None / Two / Four",
        "Which band sang Roundabout? / Yes / Genesis / Rush",
        "Which song? / All of Me / None but the Brave / Both Sides Now",
        "Which tag is bold? / <b> / <i> / <table>",
        "Which means nothing? / Void / NULL / NaN",
        "Which firm? / AT&T / R&D / B&Q",
        "Which of these is bigger: Mars or Venus? / Venus",
    ],
)
def test_left_as_written(read, row):
    result = read(deck(row))
    (card,) = result.deck.of(QuizCard)
    assert (" / ".join((card.question, card.answer, *card.wrong)), result.problems) == (row, ())


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("Cats purr. / True / False", "true-or-false"),
        ("Cats bark. / FALSE", "true-or-false"),
        ("Do cats purr? / Yes / No", "yes-or-no"),
        ("Which purr? / All of the above / Cats / Lynxes / Pumas", "depends on the other options"),
        ("Which bark? / None of these. / Cats / Lynxes / Pumas", "depends on the other options"),
        ("Who jousts? / Knight / Night / Page", "too few options"),
        ("Who jousts? / Knight / Page", "only two options"),
        ("Which of these purrs? / Cat", "refers to options"),
        ("Which purrs? a) Dog b) Cat / b", "inside the question"),
        ("Who is in this picture? / Gran", "needs a picture"),
        ("What is the capital? / Москва", "can't say"),
        ("Why? / " + "because " * 13, "too long to judge"),
        ("What is half of one? / 2-Jan", "into the date"),
        ("What was the score? / 2024-03-01", "into the date"),
        ("When was it? / 06/06/1905", "into the date"),
        ("How many? / 1.23457E+11", "rounded"),
        ("What? / #NAME?", "spreadsheet error"),
        ("What? / =SUM(A1:A2)", "formula"),
        ("first / One", "repeats row 2"),
        ("First? / Two", "with another answer"),
    ],
)
def test_skipped(read, row, reason):
    result = read(deck("First? / One", row))
    (problem,) = result.problems
    assert (len(result.deck.of(QuizCard)), problem.where, problem.outcome) == (1, "row 3", "skipped")
    assert reason in problem.reason


def test_a_respelling_tells_two_options_apart(answers):
    row = "Which fish? / Bass / Base / Cod /  /  /  / Bass=bas"
    assert answers(deck(row)) == [("Bass", "Base", "Cod")]


def test_a_question_that_counts_its_options_is_recounted(read):
    (card,) = read(deck("Three of these four purr. Which doesn't? / Dog / Cat / Puma / Lynx")).deck.of(
        QuizCard
    )
    assert card.question == "Two of these three purr. Which doesn't?"


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("Who&#039;s in &quot;Am&eacute;lie&amp;quot;?", 'Who\'s in "Amélie"?'),
        ("Who <b>wrote <i>this</i></b><br>book?", "Who wrote this book?"),
        ("What is 10<sup>2</sup>?", "What is 10²?"),
        ("What is &lt;b&gt;x&lt;/b&gt;?", "What is <b>x</b>?"),
        ("Who **really**\xa0won?", "Who really won?"),
        ("\x1b[31mWho\x1b[0m \u202ewon\x00?\x1b]0;title\x07", "Who won?"),
        ("12. Who won?", "Who won?"),
    ],
)
def test_questions_become_plain_text(read, written, plain):
    assert read(deck(f"{written} / Gran")).deck.of(QuizCard)[0].question == plain


def test_levels(read):
    levels = ["Junior", "kids", "easy", "", "tricky"]
    result = read("question,answer,level\n" + "\n".join(f"Is it {level}?,It is,{level}" for level in levels))
    assert [card.level for card in result.deck.of(QuizCard)] == ["junior"] * 2 + ["standard"] * 3
    assert [problem.where for problem in result.problems] == ["row 6"]


@pytest.mark.parametrize(
    ("written", "subjects"),
    [
        (["food and drink", "GENERAL KNOWLEDGE"], ["Food & Drink", "General Knowledge"]),
        (["Cats & Dogs", "cats and dogs"], ["Cats & Dogs", "Cats & Dogs"]),
        (["Pets", "", "Cars", ""], ["Pets", "Pets", "Cars", "Cars"]),
        (["Pets", "Pets", ""], ["Pets", "Pets", "Family Quiz"]),
    ],
)
def test_subjects(read, written, subjects):
    rows = (f"{category},Question {number}?,It" for number, category in enumerate(written))
    result = read("\n".join(["category,question,answer", *rows]), "family_quiz (2).csv")
    assert [card.category for card in result.deck.of(QuizCard)] == subjects


def test_a_file_with_no_categories_gives_its_name(read):
    assert read("Who?,Gran", "arts-and-books.csv").deck.of(QuizCard)[0].category == "Arts & Books"


def test_ego_cards_take_their_kind_from_their_opening_and_options(read):
    result = read(
        "question,option1,option2,option3,option4\n"
        "Who among us snores?\n"
        "Which of us would sing?,Ann,Bob,Cy,Di\n"
        "HOW MANY OF US swim?,,,,\n"
        "Your best meal?,Breakfast,Lunch,Tea,Supper\n"
        "Your best pet?,Cat,Dog,cat,Fish\n"
        "Who painted the Mona Lisa?\n"
    )
    assert result.deck.of(EgoCard) == (
        EgoCard("who", "Who among us snores?"),
        EgoCard("who", "Which of us would sing?"),
        EgoCard("how_many", "HOW MANY OF US swim?"),
        EgoCard("self", "Your best meal?", ("Breakfast", "Lunch", "Tea", "Supper")),
    )
    outcomes = [(problem.where, problem.outcome) for problem in result.problems]
    assert outcomes == [("row 3", "mended"), ("row 6", "skipped"), ("row 7", "skipped")]


@pytest.mark.parametrize("header", ["", "Question\n"])
def test_a_bare_list_of_ego_questions(read, header):
    questions = ["Who among us, if asked, would sing?", "How many of us swim, or float?"]
    assert [
        card.question for card in read(header + "\n".join(questions), "a.txt").deck.of(EgoCard)
    ] == questions


def test_one_table_can_hold_both_games(read):
    cards = read(
        "question,answer,wrong1,wrong2,option1,option2,option3,option4\n"
        "Capital of Peru?,Lima,Quito,Cusco\nWho among us snores?\nYour meal?,,,,Brunch,Lunch,Tea,Supper"
    ).deck
    assert (len(cards.of(QuizCard)), [card.kind for card in cards.of(EgoCard)]) == (1, ["who", "self"])

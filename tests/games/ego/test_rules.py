import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voicehost.games.ego import rules
from voicehost.games.ego.cards import EgoCard
from voicehost.games.ego.rules import Choose, Deal, Reveal, Seat, apply
from voicehost.games.ego.views import room_view
from voicehost.games.errors import IllegalMove

CARD = EgoCard("self", "Lunch?", ("Pizza", "Curry", "Salad", "Soup"))


def start(players="ABCD", reader="A", tokens=None):
    seats = tuple(Seat(name, colour, (name,)) for name, colour in zip(players, rules.COLOURS, strict=False))
    state = rules.start(rules.Setup(seats, reader), 0)
    return replace(state, reveals=(Reveal("A", "", (), 0, (), tokens),)) if tokens else state


def played(state, **choices):
    state = apply(state, Deal(CARD))
    for player, options in choices.items():
        state = apply(state, Choose(player, options))
    return state


def test_a_single_guess_takes_two_a_half_one_and_the_reader_one_for_each():
    state = played(start(), A=(0,), B=(0,), C=(1, 0), D=(2, 3))
    assert (state.tokens, state.reader) == ({"A": 2, "B": 2, "C": 1, "D": 0}, "B")


def test_the_reader_takes_first_and_so_wins_a_dead_heat():
    state = played(start(reader="C", tokens=dict.fromkeys("ABCD", 14)), C=(0,), A=(0,), B=(0,), D=(0,))
    assert (state.winner, state.tokens) == ("C", {"A": 14, "B": 14, "C": 15, "D": 14})


def test_guessers_take_clockwise_from_the_reader_and_those_after_the_winner_get_nothing():
    state = played(start(reader="C", tokens={"A": 14, "B": 14}), C=(0,), B=(0,), A=(0,), D=(0,))
    assert (state.winner, state.tokens) == ("A", {"A": 15, "B": 14, "C": 3, "D": 2})


def test_each_kind_of_card_has_its_answers():
    assert apply(start("ABC"), Deal(EgoCard("who", "Who?"))).options == ("A", "B", "C")
    how_many = apply(start(), Deal(EgoCard("how_many", "How many?"))).options
    assert how_many == ("Nobody", "One person", "Two people", "More than two people")


@pytest.mark.parametrize(
    "choices",
    [{"B": (0,)}, {"A": (0, 1)}, {"A": ()}, {"A": (4,)}, {"A": (-1,)}]
    + [{"A": (0,), "B": guess} for guess in ((1, 1), (0, 1, 2))],
)
def test_bad_choices_are_refused(choices):
    with pytest.raises(IllegalMove):
        played(start(), **choices)


def test_any_choice_can_change_until_the_last_guess_is_in():
    state = played(start("ABC"), A=(0,), B=(1,))
    for move in (Choose("B", (2,)), rules.Withdraw("A"), Choose("A", (2,)), Choose("C", (3,))):
        state = apply(state, move)
    assert state.tokens == {"A": 1, "B": 2, "C": 0}


def test_an_undo_gives_back_the_tokens_even_of_a_win_and_the_card_is_not_replayed():
    won = played(start("AB", tokens={"B": 14}), A=(0,), B=(0,))
    undone = apply(won, rules.Undo())
    assert (won.winner, undone.tokens, undone.reader, undone.phase) == ("B", {"A": 0, "B": 14}, "A", "deal")


def test_the_card_is_revealed_when_the_last_guesser_leaves_and_replaced_when_it_is_about_the_table():
    assert apply(played(start("ABC"), A=(0,), B=(0,)), rules.Leave("C")).tokens == {"A": 1, "B": 2}
    about_us = apply(start("ABC"), Deal(EgoCard("who", "Who?")))
    assert apply(about_us, rules.Join("D")).phase == apply(about_us, rules.Leave("B")).phase == "deal"


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.integers(2, 4), st.integers(0, 2**31))
def test_in_any_game_the_room_sees_nothing_of_a_choice_and_one_player_ends_on_fifteen(seats, seed):
    state, chance, readers = start("ABCD"[:seats]), random.Random(seed), ""
    while state.phase != "over":
        readers += state.reader
        state = apply(state, Deal(CARD))
        while state.card:
            player = chance.choice(state.awaited)
            count = 1 if player == state.reader else chance.choice((1, 2))
            otherwise = apply(state, Choose(player, (0,)))
            state = apply(state, Choose(player, tuple(chance.sample(range(4), count))))
            assert state.card is None or room_view(state) == room_view(otherwise)
    assert readers == ("ABCD"[:seats] * len(readers))[: len(readers)]
    assert [name for name, tokens in state.tokens.items() if tokens >= 15] == [state.winner]
    assert state.tokens[state.winner] == 15

"""Shorthand for asking what some words mean."""

from tests.simulation.matcher import MATCHER
from voicehost.language.expectation import Choice, Expectation, OpenAnswer
from voicehost.language.meaning import Utterance
from voicehost.language.understand import understand

CITIES = ("Paris", "Rome", "Madrid")
PLAYERS = ("Ann", "Grandad Joe", "James")
_IN_PLAY = """
yes no pass repeat options score whose_turn help rules more_time pause louder quieter slower faster leave
join finish undo stop misheard not_me bad_question stop_listening
"""
IN_PLAY = frozenset(_IN_PLAY.split())


def choose(text, options=CITIES, *, earlier=None, typed=False, **choice):
    expectation = Expectation(IN_PLAY, Choice(options, **choice), PLAYERS)
    return understand(Utterance(text, typed), expectation, earlier, MATCHER)


def answer(text, right, *, earlier=None, typed=False, **card):
    expectation = Expectation(IN_PLAY, OpenAnswer(right, **card), PLAYERS)
    return understand(Utterance(text, typed), expectation, earlier, MATCHER)


def cases(table):
    """Pairs of text and meaning, from meanings listed with their texts between bars."""
    return [(text.strip(), meaning) for meaning, texts in table for text in texts.split("|")]

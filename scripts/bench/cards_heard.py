"""Speaks each built-in card's answer to the real recogniser, and lists the cards where it isn't heard."""

import argparse
import sys
from pathlib import Path

import numpy as np

from tests.simulation.voices import silence, speak
from voicehost.commands.hear.replay import Response, respond_to_sound
from voicehost.decks.builtin import builtin_deck
from voicehost.decks.cards import QuizCard
from voicehost.games.catalogue import CARD_KINDS
from voicehost.hearing import vosk, whisper
from voicehost.hearing.endpointing import Listener
from voicehost.language.expectation import Choice, OpenAnswer
from voicehost.language.meaning import Answered, Picked
from voicehost.language.text.spoken import spoken_form


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--voices", nargs="+", default=["rms", "slt"], help="of flite or Piper")
    parser.add_argument("--category", nargs="+", help="only these categories")
    parser.add_argument(
        "--match", nargs="+", metavar="TEXT", help="only cards whose question or answer has one"
    )
    parser.add_argument("--model", type=Path)
    return parser.parse_args()


def _is_chosen(card: QuizCard, options: argparse.Namespace) -> bool:
    text = f"{card.question}\n{card.answer}".casefold()
    return (not options.category or card.category in options.category) and (
        not options.match or any(wanted.casefold() in text for wanted in options.match)
    )


def _respond(card: QuizCard, voice: str, listener: Listener) -> Response:
    asked = (
        Choice((card.answer, *card.wrong), card.question, say=card.say)
        if card.wrong
        else OpenAnswer(card.answer, card.accept, card.question, say=card.say)
    )
    sound = np.concatenate([silence(0.5), speak(spoken_form(card.answer, card.say), voice)])
    return respond_to_sound(asked, [sound], listener)


def _is_heard(response: Response) -> bool:
    return response.meaning == Picked(0) or (
        isinstance(response.meaning, Answered) and response.meaning.correct
    )


def main() -> int:
    options = _options()
    cards = [card for card in builtin_deck(CARD_KINDS).of(QuizCard) if _is_chosen(card, options)]
    listener = Listener(vosk.load(options.model))
    listener.interpreter.second_pass = whisper.load("base")
    unheard = set()
    for card in cards:
        for voice in options.voices:
            if not _is_heard(response := _respond(card, voice, listener)):
                unheard.add(card)
                action = response.fields()["action"]
                print(
                    card.category,
                    card.question,
                    card.answer,
                    voice,
                    response.heard,
                    action,
                    sep="\t",
                    flush=True,
                )
    print(f"{len(cards) - len(unheard)} of {len(cards)} cards heard in every voice.", file=sys.stderr)
    return 1 if unheard or not cards else 0


if __name__ == "__main__":
    sys.exit(main())

"""Detects word searches, so that thinking aloud is not judged as a guess."""

from voicehost.language.expectation import OpenAnswer
from voicehost.language.text.likeness import vocabulary_of
from voicehost.language.text.phrases import vocabulary
from voicehost.language.text.scanning import Span
from voicehost.language.text.sentence import Sentence


def is_word_search(sentence: Sentence, guess: Span, card: OpenAnswer, repeated: bool) -> bool:
    """True for "Charles something". A lookalike such as My Fair Lady stands once `repeated`."""
    said, opening = guess.said, sentence.word_before(guess.start)
    if sentence.typed and len(said) > 1 and sentence.quote(guess.start, guess.end).istitle():
        return False
    if not vocabulary("word_search_cues").isdisjoint((opening, *sentence.words[guess.start : guess.end + 1])):
        return True
    asked = vocabulary_of(card.question)
    describes = (
        opening == "my"
        or (len(said) > 1 and opening in ("that", "this", "those", "some"))
        or not vocabulary("asking").isdisjoint(said[1:-1])
    )
    is_name = f" {sentence.quote(guess.start, guess.end).title()}" in card.question
    echoes = len(said) > 1 and asked.issuperset(said) and "or" not in asked and opening not in ("it", "is")
    echoes &= not (is_name and said == sentence.words)
    appeals = vocabulary("vocatives").issuperset(said) and len(sentence.words) > 1
    return not repeated and (describes or echoes or appeals)

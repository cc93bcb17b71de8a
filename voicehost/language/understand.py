"""Maps an utterance to a meaning, given what the host expects."""

from dataclasses import replace

from voicehost.language.answers.names import heard_names, spelled_name, typed_names
from voicehost.language.answers.numbers import count_in
from voicehost.language.expectation import Choice, Expectation, Names, Number, OpenAnswer, Spelling
from voicehost.language.meaning import (
    Chatter,
    Counted,
    Meaning,
    Named,
    Unclear,
    Utterance,
)
from voicehost.language.question_reply import Reply
from voicehost.language.requests.commands import corrected_command, gist_command, whole_command
from voicehost.language.text import phrases
from voicehost.language.text.scanning import Role, scan
from voicehost.language.text.sentence import Sentence


def understand(utterance: Utterance, expectation: Expectation, earlier: Meaning | None = None) -> Meaning:
    """Returns the meaning, given the `earlier` one at this prompt. An unknown intent raises KeyError."""
    phrases.check_intents(expectation.intents)
    sentence = Sentence.of(utterance.text, utterance.typed)
    if utterance.typed and expectation.answer is not None:
        expectation = replace(expectation, overhearing=False)
    if isinstance(expectation.answer, Choice | OpenAnswer):
        return Reply(sentence, expectation, expectation.answer, earlier).meaning()
    if not expectation.overhearing:
        return _between_questions(sentence, expectation)
    if utterance.typed:
        return _typed_when_idle(sentence, expectation)
    return whole_command(sentence, expectation, addressed=False) or Chatter()


def _typed_when_idle(sentence: Sentence, expectation: Expectation) -> Meaning:
    """Parses a line typed while overhearing: a clear command, a one-word try at one, or else talk."""
    said = whole_command(sentence, expectation, addressed=True) or gist_command(
        sentence, expectation, max_extra=0
    )
    return said or (Unclear() if len(sentence.words) == 1 and not _is_filler(sentence) else Chatter())


def _between_questions(sentence: Sentence, expectation: Expectation) -> Meaning:
    if said := whole_command(sentence, expectation, addressed=True) or corrected_command(
        sentence, expectation
    ):
        return said
    answer = _set_up_answer(sentence, expectation)
    said = gist_command(sentence, expectation, max_extra=0 if expectation.answer else 2)
    if said and not (said.intent in ("yes", "no") and isinstance(answer, Named | Counted)):
        return said
    return Chatter() if answer == Unclear() and _is_filler(sentence) else answer


def _set_up_answer(sentence: Sentence, expectation: Expectation) -> Meaning:
    match expectation.answer:
        case Names() if sentence.typed:
            return typed_names(sentence.text, expectation.players)
        case Names():
            return heard_names(sentence, expectation.players)
        case Spelling():
            return spelled_name(sentence, expectation.players)
        case Number():
            return count_in(sentence)
    return Unclear()


def _is_filler(sentence: Sentence) -> bool:
    return all(
        span.role == Role.FILLER or span.said[0] in ("the", "a", "and", "so") for span in scan(sentence.words)
    )

"""Finds the answer in a free utterance, treating right and wrong alike so that no reply is a hint."""

import re
from dataclasses import replace
from itertools import groupby

from voicehost.language.answers.deliberation import ParsedReply, deliberate
from voicehost.language.answers.mentions import own_words
from voicehost.language.answers.titles import is_all_everyday, possible_title, stands_alone
from voicehost.language.answers.verdicts import judge
from voicehost.language.answers.word_search import is_searching_for_name
from voicehost.language.expectation import OpenAnswer
from voicehost.language.meaning import Answered, Chatter, Unclear, is_right
from voicehost.language.text.amounts import is_bound, with_plain_amounts
from voicehost.language.text.likeness import aliases, as_number, drops_a_consonant, vocabulary_of, wordings
from voicehost.language.text.numerals import is_number
from voicehost.language.text.phrases import is_small, vocabulary
from voicehost.language.text.scanning import Fit, Piece, scan
from voicehost.language.text.sentence import UNKNOWN, Sentence, Words

_LONGEST_WRONG_ANSWER = 7


def read_free_answer(sentence: Sentence, card: OpenAnswer, repeated: bool) -> ParsedReply:
    """If the player has `repeated` themselves on request, a near miss was not misheard."""
    forms = [
        form for text in (card.answer, *card.accept) for form in (*wordings(text, card.say), *aliases(text))
    ]
    if "(" not in card.answer:  # An aside, as in "Shine (1996)".
        sentence = Sentence.of(re.sub(r"(?<=\S) \([^()]*\)", "", sentence.text), sentence.typed)
    if any(is_number(form[0]) for form in forms):
        sentence = _with_lone_word_as_number(sentence)
    sentence = with_plain_amounts(sentence, forms)
    scanned = _scanned(sentence, forms)
    pieces = _without_echoes(_guesses(sentence, scanned), card)
    thought = deliberate(sentence, pieces)
    guesses = {piece.said: piece for piece in thought.standing}.values()
    answers = [_answer(sentence, guess, card, sentence.typed or repeated) for guess in guesses]
    if not thought.locked:
        answers = [
            Unclear()
            if not is_right(answer) and is_searching_for_name(sentence, guess, card, repeated)
            else answer
            for guess, answer in zip(guesses, answers, strict=True)
        ]

    answer: Answered | Unclear | Chatter
    if thought.ruled_out and not answers:
        answer = Chatter()
    elif not answers:
        answer = (
            Unclear()
            if UNKNOWN in sentence.words
            else _everyday_guess(sentence, scanned, card, thought.locked, repeated)
        )
    elif len(answers) == 1 or all(map(is_right, answers)):
        answer = answers[-1]
    else:
        answer = Unclear()
    exact = is_right(answer) and all(piece.role != "word" for piece in scanned)
    return ParsedReply(answer, thought, any(piece.role == "talk" for piece in pieces), exact)


def _scanned(sentence: Sentence, forms: list[Words]) -> list[Piece]:
    """A right answer such as It counts only where a wrong one would, not wherever the word crops up."""
    mentions = [p for p in own_words(sentence.words, [forms]) if p.fit == Fit.WHOLE or not _is_talk(p)]
    pieces = scan(sentence.words, mentions)
    stray = [
        piece
        for piece in pieces
        if piece.role == "answer"
        and is_all_everyday(piece.said)
        and piece.said[0] not in vocabulary("nouns")
        and not stands_alone(sentence, pieces, piece)
    ]
    return [replace(p, role="word", answers=frozenset(), fit=Fit.CUE) if p in stray else p for p in pieces]


def _everyday_guess(
    sentence: Sentence, pieces: list[Piece], card: OpenAnswer, locked: bool, repeated: bool
) -> Answered | Unclear | Chatter:
    """Noise is often heard as small words, so they are ruled on only once they are surely meant."""
    title = possible_title(sentence, pieces, vocabulary_of(card.question))
    if title is None or (card.lock_in and not locked):
        return Chatter()
    is_meant = {"plainly": sentence.typed or repeated, "perhaps": repeated, "hardly": False}[title.meant]
    return _answer(sentence, title.guess, card, well_heard=True) if is_meant or locked else Unclear()


def _with_lone_word_as_number(sentence: Sentence) -> Sentence:
    """Where a number is wanted, "it's too" means two."""
    left = [piece for piece in scan(sentence.words) if piece.role == "word" and piece.said != ("the",)]
    return replace(sentence, words=tuple(map(as_number, sentence.words))) if len(left) == 1 else sentence


def _guesses(sentence: Sentence, pieces: list[Piece]) -> list[Piece]:
    """Turns each run of words between cues into a guess, unless it is only a remark."""
    result: list[Piece] = []
    identities: dict[Words, int] = {}
    compared = {piece.start for piece in pieces if piece.said == ("than",)}
    for is_run, group in groupby(pieces, key=lambda piece: piece.role in ("word", "answer")):
        run = list(group)
        if not is_run:
            result += run
        elif not (solid := _substance(run, alone=len(pieces) == 1)):
            continue
        elif _is_remark(sentence, result, run[0]) or run[-1].end in compared:
            result.append(replace(run[0], end=run[-1].end, role="talk", answers=frozenset()))
        else:
            start, end = solid[0].start, solid[-1].end
            said = sentence.words[start:end]
            identity = frozenset({identities.setdefault(said, len(identities))})
            result.append(Piece(start, end, "answer", said, identity, max(piece.fit for piece in solid)))
    return result


def _substance(run: list[Piece], alone: bool) -> list[Piece]:
    """The pieces that are more than small talk, counting a lone "May" and the A of "vitamin A"."""
    solid = [piece for piece in run if piece.role == "answer" or not _is_talk(piece)]
    last = run[-1].said[0]
    if (alone and last in vocabulary("nouns")) or (last == "a" and (solid or alone)):
        solid.append(run[-1])
    return solid


def _is_remark(sentence: Sentence, before: list[Piece], first: Piece) -> bool:
    if first.role == "word" and first.said[0] in vocabulary("asking"):
        return True
    return bool(before) and before[-1].role in ("remark", "muse") and first.start not in sentence.pauses


def _without_echoes(pieces: list[Piece], card: OpenAnswer) -> list[Piece]:
    """In "the capital of France is Paris", the first half only repeats the question."""
    asked = vocabulary_of(card.question) | vocabulary("small")
    kept = [p for p in pieces if p.role != "answer" or p.fit >= Fit.ALIKE or not asked.issuperset(p.said)]
    return kept if any(piece.role == "answer" for piece in kept) else pieces


def _answer(sentence: Sentence, guess: Piece, card: OpenAnswer, well_heard: bool) -> Answered | Unclear:
    verdict = judge(guess.said, card)
    unknowns = sentence.words.count(UNKNOWN)
    is_list = sum(guess.start < at < guess.end for at in sentence.pauses) > 1
    garbled = unknowns > 0 or is_list or len(guess.said) > _LONGEST_WRONG_ANSWER
    is_limit = is_bound(sentence, guess.start) or (
        guess.fit < Fit.ALIKE and any(is_bound(sentence, at) for at in range(guess.start, guess.end))
    )
    if verdict == "padded" or is_limit or unknowns > 1 or (verdict != "right" and garbled):
        return Unclear()
    if verdict == "near" and not well_heard:
        return Unclear()
    if verdict == "right" and not sentence.typed and _is_a_sound_apart(guess.said, card):
        return Unclear()
    # A respelling such as "pan jee a" is for the ear only.
    respelled = guess.said in wordings(card.answer, card.say) and guess.said not in wordings(card.answer)
    return Answered(card.answer if respelled else sentence.quote(guess.start, guess.end), verdict == "right")


def _is_a_sound_apart(said: Words, card: OpenAnswer) -> bool:
    written = {
        word for text in (card.answer, *card.accept) for form in wordings(text, card.say) for word in form
    }
    return any(drops_a_consonant(word, other) for word in {*said} - written for other in written - {*said})


def _is_talk(piece: Piece) -> bool:
    return all(map(is_small, piece.said))

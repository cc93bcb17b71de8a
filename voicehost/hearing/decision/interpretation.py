"""Chooses among the decoder's readings by what they would mean, and says how sure the choice is."""

from dataclasses import dataclass, replace
from functools import lru_cache, partial

from voicehost.hearing.decision.posteriors import (
    BENEFIT,
    FAINT,
    NOTHING,
    SURE,
    Evidence,
    Guess,
    Hearing,
    Verdict,
    chance_of,
    chance_of_no_words,
    guesses,
    pooled,
)
from voicehost.hearing.decision.review import reviewer_for
from voicehost.hearing.decision.weighing_answers import weigh_free_answer
from voicehost.hearing.decision.weighing_options import OptionWeigher
from voicehost.hearing.recogniser import Bigram, Words
from voicehost.language.expectation import Choice, Expectation, OpenAnswer
from voicehost.language.meaning import Answered, Chatter, Counted, Meaning, Named, Picked, Said, Utterance
from voicehost.language.understand import understand

_SOME, _LIKELY = 0.25, 0.35
_LONGEST_ANSWER = 12
"""In words. More than that is talk, and not worth a second look."""


@dataclass(frozen=True)
class Interpretation:
    utterance: Utterance
    complete: bool
    """It makes sense as it stands, so there is no need to wait for more."""


class Interpreter:
    def __init__(self, expectation: Expectation, bigrams: frozenset[Bigram]) -> None:
        self._expectation = expectation
        asked = expectation.answer
        self._options = OptionWeigher(expectation, asked, bigrams) if isinstance(asked, Choice) else None
        self._reviewer = reviewer_for(expectation)
        self._meaning_of = lru_cache(maxsize=256)(partial(_understand, expectation))

    def interpret(self, evidence: Evidence) -> Interpretation:
        verdict = self._verdict(evidence)
        utterance = Utterance(" ".join(verdict.guess.words), doubtful=verdict.doubtful)
        return Interpretation(utterance, not verdict.doubtful and _is_complete(verdict.guess.meaning))

    def _verdict(self, evidence: Evidence) -> Verdict:
        readings = evidence.decode()
        if len(readings[0].words) > _LONGEST_ANSWER:
            return Verdict(guesses([readings[:1]], self._meaning_of)[0])
        heard = guesses([readings], self._meaning_of)
        if _is_clatter(heard, evidence):
            return NOTHING
        if self._is_worth_hearing_again(heard) and evidence.is_noisy() and evidence.is_brief():
            heard = guesses([readings, evidence.decode_enhanced()], self._meaning_of)
        hearing = Hearing(heard, readings[0].score, evidence, self._meaning_of)
        verdict = self._weigh(hearing)
        if self._is_a_stretch(verdict, heard, evidence):
            verdict = replace(verdict, doubtful=True)
        if self._reviewer:
            verdict = self._reviewer.review(verdict, hearing)
        return NOTHING if is_probably_noise(verdict, heard, evidence) else verdict

    def _is_a_stretch(self, verdict: Verdict, heard: list[Guess], evidence: Evidence) -> bool:
        """A small chance won't do for what may not be speech, nor for a command in place of an answer."""
        meaning = verdict.guess.meaning
        if not _is_complete(meaning) or chance_of([one for one in heard if one.meaning == meaning]) > _LIKELY:
            return False
        is_question = isinstance(self._expectation.answer, Choice | OpenAnswer)
        return not evidence.is_likely_speech() or (is_question and isinstance(meaning, Said))

    def _is_worth_hearing_again(self, heard: list[Guess]) -> bool:
        """Amid talk it would double the cost of listening, so there it takes some sign of being addressed."""
        best = pooled(heard)[0]
        if best.chance >= SURE and _is_complete(best.meaning):
            return False
        return not self._expectation.amid_talk or any(not isinstance(one.meaning, Chatter) for one in heard)

    def _weigh(self, hearing: Hearing) -> Verdict:
        if self._options:
            return self._options.weigh(hearing)
        if isinstance(self._expectation.answer, OpenAnswer):
            return weigh_free_answer(hearing, self._expectation.answer)
        hoped = pooled([guess for guess in hearing.guesses if self._is_hoped_for(guess)])
        rivals = [guess for guess in hearing.guesses if not self._is_hoped_for(guess)]
        return Verdict(hoped[0] if chance_of(hoped[:1]) * BENEFIT > chance_of(rivals[:1]) else hearing.best)

    def _is_hoped_for(self, guess: Guess) -> bool:
        """Amid talk, a single word is too easily found."""
        if isinstance(guess.meaning, Said):
            return not (self._expectation.amid_talk and len(guess.words) == 1)
        return isinstance(guess.meaning, Named | Counted)


def _understand(expectation: Expectation, words: Words) -> Meaning:
    return understand(Utterance(" ".join(words)), expectation)


def _is_clatter(heard: list[Guess], evidence: Evidence) -> bool:
    """Neither the speech detector nor the decoder is convinced that anybody spoke."""
    sense = chance_of(pooled([guess for guess in heard if _is_complete(guess.meaning)])[:1])
    return chance_of_no_words(heard) > max(FAINT, sense) and not evidence.is_likely_speech()


def is_probably_noise(verdict: Verdict, heard: list[Guess], evidence: Evidence) -> bool:
    """True if the verdict is doubtful, and no speech is likelier than its hypothesis."""
    alike = chance_of([guess for guess in heard if guess.meaning == verdict.guess.meaning])
    is_likelier_noise = chance_of_no_words(heard) > max(_SOME, alike)
    return verdict.doubtful and is_likelier_noise and not evidence.is_plainly_speech()


def _is_complete(meaning: Meaning) -> bool:
    return isinstance(meaning, Picked | Answered | Said | Named | Counted)

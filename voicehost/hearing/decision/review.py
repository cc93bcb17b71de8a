"""Sets a second recogniser's opinion beside the first's, where an answer is in doubt.

It has an equal say on which answer was given, and none on anything else: commands, second thoughts and
the words of a wrong answer are left as the first heard them.
"""

from dataclasses import replace

from voicehost.hearing.decision.posteriors import (
    FAINT,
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
from voicehost.language.expectation import Choice, Expectation, OpenAnswer
from voicehost.language.meaning import Answered, Chatter, Picked, Probably, Unclear, is_right
from voicehost.language.phrase_weights import answer_in, answers_for, is_hesitation
from voicehost.language.text.phrases import is_repeatable
from voicehost.language.text.sentence import UNKNOWN

# By how much an answer's chance must beat the next option's.
_SLIGHT, _FAIR, _CLEAR = 0.15, 0.2, 0.3
_MAYBE_NOISE = 0.3
_PLAIN, _GUESSWORK = -1.5, -3.0
"""The scores of a reading that the second recogniser had no trouble with, and of one that it groped for."""


def reviewer_for(expectation: Expectation) -> "Reviewer | None":
    """It leans towards the answers, which won't do amid talk, nor where "no" would turn one down."""
    asked = expectation.answer
    is_direct = not expectation.amid_talk and "no" not in expectation.intents
    return Reviewer(asked) if is_direct and isinstance(asked, Choice | OpenAnswer) else None


class Reviewer:
    def __init__(self, asked: Choice | OpenAnswer) -> None:
        self._asked, self._answers = asked, answers_for(asked)

    def review(self, verdict: Verdict, hearing: Hearing) -> Verdict:
        evidence, first = hearing.evidence, list(filter(_would_score, hearing.guesses))
        # It would find an answer even in a sneeze, so in what may not be a voice it can only raise a doubt.
        is_voice = evidence.is_plainly_speech() and chance_of_no_words(hearing.guesses) < _MAYBE_NOISE
        is_scored = _would_score(verdict.guess) and not verdict.doubtful
        if not ((is_voice or is_scored) and evidence.is_brief() and self._is_in_doubt(verdict, first)):
            return verdict
        readings = evidence.decode_second_pass(self._likely(hearing))
        if not readings:
            return verdict
        second = [
            guess
            for guess in guesses([readings], hearing.meaning_of)
            if _would_score(guess) and all(map(is_repeatable, guess.words))
        ]
        if agreed := self._agreed(first + second, evidence):
            if chance_of(second) < FAINT:
                if readings[0].score < _PLAIN:  # It made out nothing else either.
                    return verdict
            elif chance_of(first) > FAINT or (is_voice and readings[0].score > _GUESSWORK):
                return Verdict(agreed)
        # Both models learnt from adults, and a child's answer is not overruled for puzzling the second.
        is_spared = evidence.is_childs() and not evidence.is_noisy()
        return replace(verdict, doubtful=True) if is_scored and not is_spared else verdict

    def _is_in_doubt(self, verdict: Verdict, first: list[Guess]) -> bool:
        guess = verdict.guess
        if _would_score(guess):
            return verdict.doubtful or chance_of(self._totals(first)[:1]) < SURE
        if isinstance(guess.meaning, Answered):
            return verdict.doubtful
        if isinstance(guess.meaning, Chatter):  # An answer in it has been ruled out or mused over.
            is_hesitating = bool(guess.words) and all(map(is_hesitation, guess.words))
            return not (is_hesitating or answer_in(guess.words, self._answers))
        return isinstance(guess.meaning, Probably | Unclear)

    def _likely(self, hearing: Hearing) -> list[str]:
        """The answers among what else was heard, or anything at all would be bent into one of them."""
        others = (" ".join(guess.words) for guess in hearing.guesses if not _would_score(guess))
        rivals = [text for text in others if text and UNKNOWN not in text]
        if isinstance(self._asked, OpenAnswer):
            return [*rivals[:1], self._asked.answer, *rivals[1:2]]
        picks = (" ".join(guess.words) for guess in hearing.guesses if _would_score(guess))
        letters = [text for text in picks if len(text) == 1]
        return [*rivals[:1], *self._asked.options, *letters[:1]]

    def _agreed(self, both: list[Guess], evidence: Evidence) -> Guess | None:
        totals = self._totals(sorted(both, key=lambda guess: -guess.chance))
        lead = (chance_of(totals[:1]) - chance_of(totals[1:2])) / 2
        return totals[0] if lead > self._lead_needed(evidence) else None

    def _lead_needed(self, evidence: Evidence) -> float:
        """Noise makes other words sound like an option, but scatters a free answer among near misses."""
        if isinstance(self._asked, OpenAnswer):
            return _SLIGHT if evidence.is_noisy() else _CLEAR
        return _SLIGHT if evidence.is_childs() else _CLEAR if evidence.is_noisy() else _FAIR

    def _totals(self, scoring: list[Guess]) -> list[Guess]:
        """One for each option, or one for all the wordings of the right answer."""
        if isinstance(self._asked, Choice):
            return pooled(scoring)
        return [replace(guess, chance=chance_of(scoring)) for guess in scoring[:1]]


def _would_score(guess: Guess) -> bool:
    return isinstance(guess.meaning, Picked) or is_right(guess.meaning)

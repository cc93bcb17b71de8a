"""Whether a free answer was heard well enough to be ruled on. When in doubt, the host asks again."""

from voicehost.hearing.decision.posteriors import FAINT, Guess, Hearing, Verdict, chance_of, pooled
from voicehost.language.expectation import OpenAnswer
from voicehost.language.meaning import Answered, Chatter, is_right
from voicehost.language.phrase_weights import with_answers

_BENEFIT, _BENEFIT_IN_NOISE = 1.5, 2.5
"""How many times likelier a wrong answer may be than the right one, which has every similar word to beat."""
_BENEFIT_OVER_NONSENSE = 3
_SURELY_WRONG = 3.5
"""By how much the score of the words heard must beat the right answer's, when that has every advantage."""
_LONGEST_REMARK = 3


def weigh_free_answer(hearing: Hearing, asked: OpenAnswer) -> Verdict:
    answers = [guess for guess in hearing.guesses if isinstance(guess.meaning, Answered)]
    right = [guess for guess in answers if is_right(guess.meaning)]
    wrong = pooled([guess for guess in answers if not is_right(guess.meaning)])
    nonsense = [guess for guess in hearing.guesses if guess not in answers]
    benefit = _BENEFIT_IN_NOISE if hearing.evidence.is_noisy() else _BENEFIT
    rivals = [guess.chance / (1 if _is_a_number(guess) else benefit) for guess in wrong]
    if chance_of(right) > max(FAINT, chance_of(nonsense[:1]) / _BENEFIT_OVER_NONSENSE, *rivals):
        return Verdict(right[0])
    best = hearing.best
    # A rare name can come out as "not" and another word, and the host would never reply.
    is_clear = not (asked.lock_in or hearing.evidence.is_noisy())
    if is_clear and "not" in best.words and chance_of(wrong) * _BENEFIT_OVER_NONSENSE > chance_of(nonsense):
        best = wrong[0]
    if not _may_be_ruled_on(best):
        return Verdict(best)
    if right:
        return Verdict(best, doubtful=True)
    forced = hearing.evidence.decode_forced(with_answers(best.words, asked))
    return Verdict(best, doubtful=forced[0].score > hearing.score - _SURELY_WRONG)


def _is_a_number(guess: Guess) -> bool:
    """Fifty is as likely an answer as fifteen, whereas few would offer most of the words that sound near."""
    return isinstance(guess.meaning, Answered) and any(map(str.isdigit, guess.meaning.words))


def _may_be_ruled_on(guess: Guess) -> bool:
    """A short remark among the team may be what a bare "final answer" is about to lock in."""
    if isinstance(guess.meaning, Chatter) and len(guess.words) <= _LONGEST_REMARK:
        return isinstance(guess.meaning.leaning, Answered) and not guess.meaning.leaning.correct
    return isinstance(guess.meaning, Answered)

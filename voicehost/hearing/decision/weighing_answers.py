"""Whether a free answer was heard well enough to be ruled on. When in doubt, the host asks again."""

from voicehost.hearing.decision.posteriors import FAINT, Decoded, Parse, Verdict, mass_of, pooled
from voicehost.language.expectation import OpenAnswer
from voicehost.language.meaning import Answered, Chatter, is_right
from voicehost.language.phrase_weights import with_answers

_BENEFIT, _BENEFIT_IN_NOISE = 1.5, 2.5
"""How many times likelier a wrong answer may be than the right one, which has every similar word to beat."""
_BENEFIT_OVER_NONSENSE = 3
_SURELY_WRONG = 3.5
"""By how much the score of the words heard must beat the right answer's, when that has every advantage."""
_LONGEST_REMARK = 3


def weigh_free_answer(decoded: Decoded, asked: OpenAnswer) -> Verdict:
    answers = [parse for parse in decoded.parses if isinstance(parse.meaning, Answered)]
    right = [parse for parse in answers if is_right(parse.meaning)]
    wrong = pooled([parse for parse in answers if not is_right(parse.meaning)])
    nonsense = [parse for parse in decoded.parses if parse not in answers]
    benefit = _BENEFIT_IN_NOISE if decoded.evidence.is_noisy() else _BENEFIT
    rivals = [parse.posterior / (1 if _is_a_number(parse) else benefit) for parse in wrong]
    if mass_of(right) > max(FAINT, mass_of(nonsense[:1]) / _BENEFIT_OVER_NONSENSE, *rivals):
        return Verdict(right[0])
    best = decoded.best
    # A rare name can come out as "not" and another word, and the host would never reply.
    is_clear = not (asked.lock_in or decoded.evidence.is_noisy())
    if is_clear and "not" in best.words and mass_of(wrong) * _BENEFIT_OVER_NONSENSE > mass_of(nonsense):
        best = wrong[0]
    if not _may_be_ruled_on(best):
        return Verdict(best)
    if right:
        return Verdict(best, doubtful=True)
    forced = decoded.evidence.decode_forced(with_answers(best.words, asked))
    return Verdict(best, doubtful=forced[0].score > decoded.score - _SURELY_WRONG)


def _is_a_number(parse: Parse) -> bool:
    """True for a number: fifty is as likely an answer as fifteen, unlike most similar words."""
    return isinstance(parse.meaning, Answered) and any(map(str.isdigit, parse.meaning.words))


def _may_be_ruled_on(parse: Parse) -> bool:
    """True for an answer, or a short remark that a bare "final answer" may lock in."""
    if isinstance(parse.meaning, Chatter) and len(parse.words) <= _LONGEST_REMARK:
        return isinstance(parse.meaning.leaning, Answered) and not parse.meaning.leaning.correct
    return isinstance(parse.meaning, Answered)

"""Chooses among the hypotheses by what they would mean, and says how sure the choice is."""

from dataclasses import dataclass, replace
from functools import lru_cache, partial

from voicehost.hearing.decision.posteriors import (
    BENEFIT,
    FAINT,
    NOTHING,
    SURE,
    Decoded,
    Evidence,
    Parse,
    Verdict,
    mass_of,
    no_speech_mass,
    parse_n_best,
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
        utterance = Utterance(" ".join(verdict.parse.words), doubtful=verdict.doubtful)
        return Interpretation(utterance, not verdict.doubtful and _is_complete(verdict.parse.meaning))

    def _verdict(self, evidence: Evidence) -> Verdict:
        n_best = evidence.decode()
        if len(n_best[0].words) > _LONGEST_ANSWER:
            return Verdict(parse_n_best([n_best[:1]], self._meaning_of)[0])
        heard = parse_n_best([n_best], self._meaning_of)
        if _is_clatter(heard, evidence):
            return NOTHING
        if self._is_worth_hearing_again(heard) and evidence.is_noisy() and evidence.is_brief():
            heard = parse_n_best([n_best, evidence.decode_enhanced()], self._meaning_of)
        decoded = Decoded(heard, n_best[0].score, evidence, self._meaning_of)
        verdict = self._weigh(decoded)
        if self._is_a_stretch(verdict, heard, evidence):
            verdict = replace(verdict, doubtful=True)
        if self._reviewer:
            verdict = self._reviewer.review(verdict, decoded)
        return NOTHING if is_probably_noise(verdict, heard, evidence) else verdict

    def _is_a_stretch(self, verdict: Verdict, heard: list[Parse], evidence: Evidence) -> bool:
        """True if a low posterior backs what may not be speech, or a command in place of an answer."""
        meaning = verdict.parse.meaning
        if not _is_complete(meaning) or mass_of([one for one in heard if one.meaning == meaning]) > _LIKELY:
            return False
        is_question = isinstance(self._expectation.answer, Choice | OpenAnswer)
        return not evidence.is_likely_speech() or (is_question and isinstance(meaning, Said))

    def _is_worth_hearing_again(self, heard: list[Parse]) -> bool:
        """True if in doubt. Amid talk, where it doubles the cost, the host must seem addressed too."""
        best = pooled(heard)[0]
        if best.posterior >= SURE and _is_complete(best.meaning):
            return False
        return not self._expectation.amid_talk or any(not isinstance(one.meaning, Chatter) for one in heard)

    def _weigh(self, decoded: Decoded) -> Verdict:
        if self._options:
            return self._options.weigh(decoded)
        if isinstance(self._expectation.answer, OpenAnswer):
            return weigh_free_answer(decoded, self._expectation.answer)
        hoped = pooled([parse for parse in decoded.parses if self._is_hoped_for(parse)])
        rivals = [parse for parse in decoded.parses if not self._is_hoped_for(parse)]
        return Verdict(hoped[0] if mass_of(hoped[:1]) * BENEFIT > mass_of(rivals[:1]) else decoded.best)

    def _is_hoped_for(self, parse: Parse) -> bool:
        """True for a name, count or command, but not a one-word command amid talk."""
        if isinstance(parse.meaning, Said):
            return not (self._expectation.amid_talk and len(parse.words) == 1)
        return isinstance(parse.meaning, Named | Counted)


def _understand(expectation: Expectation, words: Words) -> Meaning:
    return understand(Utterance(" ".join(words)), expectation)


def _is_clatter(heard: list[Parse], evidence: Evidence) -> bool:
    """True if neither the VAD nor the decoder is convinced that anybody spoke."""
    sense = mass_of(pooled([parse for parse in heard if _is_complete(parse.meaning)])[:1])
    return no_speech_mass(heard) > max(FAINT, sense) and not evidence.is_likely_speech()


def is_probably_noise(verdict: Verdict, heard: list[Parse], evidence: Evidence) -> bool:
    """True if the verdict is doubtful, and no speech is likelier than its hypothesis."""
    alike = mass_of([parse for parse in heard if parse.meaning == verdict.parse.meaning])
    is_likelier_noise = no_speech_mass(heard) > max(_SOME, alike)
    return verdict.doubtful and is_likelier_noise and not evidence.is_plainly_speech()


def _is_complete(meaning: Meaning) -> bool:
    return isinstance(meaning, Picked | Answered | Said | Named | Counted)

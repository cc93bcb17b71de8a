"""Sets a second recogniser's opinion beside the first's, where an answer is in doubt.

It has an equal say on which answer was given, and none on anything else: commands, second thoughts and
the words of a wrong answer are left as the first heard them.
"""

from dataclasses import replace

from voicehost.hearing.decision.posteriors import (
    FAINT,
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
from voicehost.language.expectation import Choice, Expectation, OpenAnswer
from voicehost.language.meaning import Answered, Chatter, Picked, Probably, Unclear, is_right
from voicehost.language.phrase_weights import answer_in, answers_for, is_hesitation
from voicehost.language.text.phrases import is_repeatable
from voicehost.language.text.sentence import UNKNOWN

# By how much an answer's posterior must beat the next option's.
_SLIGHT, _FAIR, _CLEAR = 0.15, 0.2, 0.3
_MAYBE_NOISE = 0.3
_PLAIN, _GUESSWORK = -1.5, -3.0
"""The scores of a hypothesis that the second recogniser found easy, and of one that it guessed at."""


def reviewer_for(expectation: Expectation) -> "Reviewer | None":
    """Returns a reviewer, but not amid talk or where "no" is a reply: it leans towards the answers."""
    asked = expectation.answer
    is_direct = not expectation.amid_talk and "no" not in expectation.intents
    return Reviewer(asked) if is_direct and isinstance(asked, Choice | OpenAnswer) else None


class Reviewer:
    def __init__(self, asked: Choice | OpenAnswer) -> None:
        self._asked, self._answers = asked, answers_for(asked)

    def review(self, verdict: Verdict, decoded: Decoded) -> Verdict:
        evidence, first = decoded.evidence, list(filter(_would_score, decoded.parses))
        # It would find an answer even in a sneeze, so in what may not be a voice it can only raise a doubt.
        is_voice = evidence.is_plainly_speech() and no_speech_mass(decoded.parses) < _MAYBE_NOISE
        is_scored = _would_score(verdict.parse) and not verdict.doubtful
        if not ((is_voice or is_scored) and evidence.is_brief() and self._is_in_doubt(verdict, first)):
            return verdict
        n_best = evidence.decode_second_pass(self._likely(decoded))
        if not n_best:
            return verdict
        second = [
            parse
            for parse in parse_n_best([n_best], decoded.meaning_of)
            if _would_score(parse) and all(map(is_repeatable, parse.words))
        ]
        if agreed := self._agreed(first + second, evidence):
            if mass_of(second) < FAINT:
                if n_best[0].score < _PLAIN:  # It made out nothing else either.
                    return verdict
            elif mass_of(first) > FAINT or (is_voice and n_best[0].score > _GUESSWORK):
                return Verdict(agreed)
        # Both models learnt from adults, and a child's answer is not overruled for puzzling the second.
        is_spared = evidence.is_childs() and not evidence.is_noisy()
        return replace(verdict, doubtful=True) if is_scored and not is_spared else verdict

    def _is_in_doubt(self, verdict: Verdict, first: list[Parse]) -> bool:
        parse = verdict.parse
        if _would_score(parse):
            return verdict.doubtful or mass_of(self._totals(first)[:1]) < SURE
        if isinstance(parse.meaning, Answered):
            return verdict.doubtful
        if isinstance(parse.meaning, Chatter):  # An answer in it has been ruled out or mused over.
            is_hesitating = bool(parse.words) and all(map(is_hesitation, parse.words))
            return not (is_hesitating or answer_in(parse.words, self._answers))
        return isinstance(parse.meaning, Probably | Unclear)

    def _likely(self, decoded: Decoded) -> list[str]:
        """Returns the answers and their rivals, without which anything would be bent into an answer."""
        others = (" ".join(parse.words) for parse in decoded.parses if not _would_score(parse))
        rivals = [text for text in others if text and UNKNOWN not in text]
        if isinstance(self._asked, OpenAnswer):
            return [*rivals[:1], self._asked.answer, *rivals[1:2]]
        picks = (" ".join(parse.words) for parse in decoded.parses if _would_score(parse))
        letters = [text for text in picks if len(text) == 1]
        return [*rivals[:1], *self._asked.options, *letters[:1]]

    def _agreed(self, both: list[Parse], evidence: Evidence) -> Parse | None:
        totals = self._totals(sorted(both, key=lambda parse: -parse.posterior))
        lead = (mass_of(totals[:1]) - mass_of(totals[1:2])) / 2
        return totals[0] if lead > self._lead_needed(evidence) else None

    def _lead_needed(self, evidence: Evidence) -> float:
        """Returns the margin needed. Noise mimics options, but scatters a free answer among near misses."""
        if isinstance(self._asked, OpenAnswer):
            return _SLIGHT if evidence.is_noisy() else _CLEAR
        return _SLIGHT if evidence.is_childs() else _CLEAR if evidence.is_noisy() else _FAIR

    def _totals(self, scoring: list[Parse]) -> list[Parse]:
        """Returns one parse for each option, or one for all wordings of the right answer."""
        if isinstance(self._asked, Choice):
            return pooled(scoring)
        return [replace(parse, posterior=mass_of(scoring)) for parse in scoring[:1]]


def _would_score(parse: Parse) -> bool:
    return isinstance(parse.meaning, Picked) or is_right(parse.meaning)

"""Whether an option was heard well enough to be scored, or only to be offered for confirmation."""

from dataclasses import replace

from voicehost.hearing.decision.posteriors import (
    BENEFIT,
    FAINT,
    NOTHING,
    Decoded,
    Parse,
    Verdict,
    mass_of,
    parse_n_best,
    pooled,
)
from voicehost.hearing.recogniser import Bigram, Words, bigrams_in
from voicehost.language.expectation import Choice, Expectation
from voicehost.language.meaning import Chatter, Pending, Picked, Probably, Said, Torn, Unclear, Utterance
from voicehost.language.phrase_weights import answer_in, answers_for, is_hesitation, with_answers
from voicehost.language.text.likeness import same_phrase
from voicehost.language.text.sentence import UNKNOWN
from voicehost.language.understand import understand

# By how much an option's posterior must beat the next option's.
_SLIGHT, _FAIR, _CLEAR, _GREAT = 0.04, 0.1, 0.25, 0.5
_LONG_ANSWER = 6
"""In letters. So much is seldom heard by accident."""

_WORTH_OFFERING = 0.15
"""The posterior of a lone letter or position."""

_ODD_WORDING = 0.5
"""What a parse counts for if it has words side by side that the grammar doesn't."""

# How far an option's score, with every advantage, may fall behind that of the words heard.
_WORTH_ASKING, _CHILDS_ALLOWANCE = 2.5, 4.5


class OptionWeigher:
    def __init__(self, expectation: Expectation, asked: Choice, bigrams: frozenset[Bigram]) -> None:
        self._expectation, self._asked, self._bigrams = expectation, asked, bigrams
        self._answers = answers_for(asked)

    def weigh(self, decoded: Decoded) -> Verdict:
        verdict = self._likeliest(decoded)
        if not (verdict.doubtful and self._is_lone_pointer(verdict.parse.words)):
            return verdict
        # Any cough or murmur has something of a letter or of "one" about it.
        if not decoded.evidence.is_plainly_speech():
            return NOTHING
        alike = [parse for parse in decoded.parses if parse.meaning == verdict.parse.meaning]
        return verdict if mass_of(alike) > _WORTH_OFFERING else Verdict(Parse((UNKNOWN,), Unclear(), 1))

    def _likeliest(self, decoded: Decoded) -> Verdict:
        best, picks = decoded.best, self._picks(decoded.parses)
        against = pooled([parse for parse in decoded.parses if self._is_against_picking(parse)])
        if mass_of(pooled(picks)[:1]) * BENEFIT > mass_of(against[:1]):
            option, *rivals = pooled([self._discounted(parse) for parse in picks])
            needed = self._lead_needed(option, decoded)
            if option.posterior - mass_of(rivals[:1]) > needed:
                return Verdict(option, doubtful=self._is_stray(option))
            if option.posterior > max(FAINT, needed / 2):
                return Verdict(option, doubtful=True)
        nearest = self._nearest_option(decoded) if self._may_hide_an_option(best) else None
        return nearest or Verdict(best, doubtful=isinstance(best.meaning, Picked))

    def _is_lone_pointer(self, words: Words) -> bool:
        return len(words) == 1 and (len(words[0]) == 1 or words == ("one",)) and words[0] not in self._answers

    def _picks(self, heard: list[Parse]) -> list[Parse]:
        """Returns the parses that pick an option, then those where noise garbled the words around it."""
        plain = [parse for parse in heard if isinstance(parse.meaning, Picked)]
        garbled = [
            replace(parse, meaning=Picked(parse.meaning.option))
            for parse in heard
            if isinstance(parse.meaning, Probably) and self._answer_in(parse.words)
        ]
        return plain + [parse for parse in garbled if any(parse.meaning == one.meaning for one in plain)]

    def _discounted(self, parse: Parse) -> Parse:
        is_usual = self._bigrams.issuperset(bigrams_in(parse.words))
        return parse if is_usual else replace(parse, posterior=parse.posterior * _ODD_WORDING)

    def _is_against_picking(self, parse: Parse) -> bool:
        """True if it makes sense otherwise, as a command or an option ruled out."""
        if isinstance(parse.meaning, Chatter):
            return self._expectation.amid_talk or bool(self._answer_in(parse.words))
        return isinstance(parse.meaning, Said | Torn)

    def _lead_needed(self, option: Parse, decoded: Decoded) -> float:
        is_noisy = decoded.evidence.is_noisy()
        lead = _FAIR if is_noisy else _CLEAR
        if named := self._answer_in(option.words):
            if self._is_childs_answer(option, decoded):
                return _SLIGHT if is_noisy else 0
            if self._asked.lock_in:
                return _SLIGHT
            return _FAIR if len(named) >= _LONG_ANSWER or " ".join(decoded.best.words) == named else lead
        if len(option.words) == 1:  # A letter, or else "one", which any murmur can come out as.
            return lead if len(option.words[0]) == 1 else _GREAT
        return 2 * lead

    def _nearest_option(self, decoded: Decoded) -> Verdict | None:
        """Listens again for the options alone."""
        forced = decoded.evidence.decode_forced(with_answers(decoded.best.words, self._asked))
        picks = [
            parse for parse in parse_n_best([forced], decoded.meaning_of) if isinstance(parse.meaning, Picked)
        ]
        if not picks:
            return None
        option, *rivals = pooled(picks)
        behind = decoded.score - next(one.score for one in forced if one.words == option.words)
        is_plain = len(decoded.best.words) <= 1 and mass_of(rivals) < option.posterior * _FAIR
        is_near = behind < _CHILDS_ALLOWANCE and not decoded.evidence.is_noisy()
        if is_plain and is_near and self._is_childs_answer(option, decoded):
            return Verdict(option)
        return Verdict(option, doubtful=True) if behind < _WORTH_ASKING else None

    def _is_childs_answer(self, option: Parse, decoded: Decoded) -> bool:
        """True for a child's bare answer, which a model trained on adults often mishears."""
        may_be_a_denial = "no" in self._expectation.intents  # As after "did you say…?".
        is_bare = " ".join(option.words) in self._answers
        return is_bare and not may_be_a_denial and decoded.evidence.is_childs()

    def _may_hide_an_option(self, best: Parse) -> bool:
        if self._expectation.amid_talk:
            return best.meaning in (Unclear(), Pending(locking_in=True))
        if isinstance(best.meaning, Said | Torn | Probably):
            return False
        if best.words and all(map(is_hesitation, best.words)):
            return False
        # An option that was heard and still not picked has been ruled out or mused over.
        return not self._answer_in(best.words)

    def _answer_in(self, words: Words) -> str:
        return answer_in(words, self._answers)

    def _is_stray(self, option: Parse) -> bool:
        """True if the answer hangs on one word, a letter or part of an option, in unexpected company."""
        words = option.words
        if self._answer_in(words) or any(same_phrase(words, (*a.split(),)) for a in self._answers):
            return False
        alone = Expectation(frozenset(), replace(self._asked, lock_in=False))
        telling = [
            at for at, word in enumerate(words) if understand(Utterance(word), alone) == option.meaning
        ]
        pairs = bigrams_in(words)
        return bool(telling) and not any(self._bigrams.issuperset(pairs[at : at + 2]) for at in telling)

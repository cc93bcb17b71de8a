"""Tracks which answers an utterance asserts, rules out or retracts."""

from dataclasses import dataclass, field

from voicehost.language.answers.lock_ins import is_only_mentioned, is_question_to_team
from voicehost.language.meaning import Answered, Chatter, Picked, Probably, Torn, Unclear
from voicehost.language.text.phrases import vocabulary
from voicehost.language.text.scanning import Role, Span, after_correction
from voicehost.language.text.sentence import Sentence

_HEDGED, _PLAIN, _BELIEVED, _COMMITTED, _LOCKED = range(5)
_FIRMNESS = {Role.HEDGE: _HEDGED, Role.BELIEVE: _BELIEVED, Role.COMMIT: _COMMITTED, Role.LOCK: _LOCKED}
_TENTATIVE = frozenset({Role.HEDGE, Role.MUSE, Role.QUERY, Role.EITHER})
_NEUTRAL = frozenset({"the", "a", "an", "now", "then"})
_ASKING = frozenset({"is", "was", "are", "would", "what", "why", "who", "how"})


@dataclass
class _Claim:
    span: Span
    firmness: int
    alternative: bool
    """Joined to the claim before it by "or"."""


@dataclass
class Deliberation:
    """The state built up from one utterance's spans."""

    ruled_out: set[int] = field(default_factory=set)
    locked: bool = False
    corrected: bool = False
    wants_other: bool = False
    unfinished: bool = False
    """It trailed off, as in "Rome, or…"."""
    tentative: bool = False
    """Since any correction, there has been a hedge, a question or a word such as "probably"."""
    _claims: list[_Claim] = field(default_factory=list)
    _firmness: int = _PLAIN
    _denying: bool = False
    _just_denied: bool = False
    _explaining: bool = False
    _musing: bool = False

    @property
    def standing(self) -> list[Span]:
        """Returns the answers still in play: the last alone, if it was put most firmly."""
        if not self._claims:
            return []
        *others, last = self._claims
        preferred = last.firmness >= _BELIEVED and all(last.firmness > other.firmness for other in others)
        if not last.alternative and (preferred or last.firmness >= _COMMITTED):
            return [last.span]
        firmest = max(claim.firmness for claim in self._claims)
        floor = firmest if firmest == _LOCKED else _HEDGED
        return [claim.span for claim in self._claims if claim.firmness >= floor]

    @property
    def asserted(self) -> bool:
        """True if an answer was put forward ("it's Rome"), not merely mentioned."""
        return any(claim.firmness >= _BELIEVED for claim in self._claims)

    @property
    def committed(self) -> bool:
        """True if the last answer was decided on: "I'll say Rome"."""
        return self.locked or any(claim.firmness >= _COMMITTED for claim in self._claims[-1:])

    def add_answer(self, span: Span, follows_answer: bool) -> None:
        if self._denying or (self._just_denied and self.unfinished):
            self._rule_out(span.answers)
            self._just_denied = True
        elif not self._explaining:
            joined = bool(self._claims) and (self.unfinished or follows_answer)
            self._claims.append(_Claim(span, self._claims[-1].firmness if joined else self._firmness, joined))
            self.ruled_out -= span.answers
            self._just_denied = False
        self._firmness, self._denying, self.unfinished = _PLAIN, False, False

    def add_cue(self, role: Role) -> None:
        self.tentative = role in _TENTATIVE or (self.tentative and role != Role.CORRECT)
        match role:
            case Role.LOCK:
                self._lock()
            case Role.COMMIT | Role.BELIEVE | Role.HEDGE:
                self._explaining &= role != Role.COMMIT
                self._firmness = (
                    _FIRMNESS[role] if self._firmness == _PLAIN else max(self._firmness, _FIRMNESS[role])
                )
            case Role.NEGATE:
                self._denying = True
            case Role.REJECT:
                self._reject()
            case Role.CORRECT | Role.OTHER:
                self._retract()
                self.wants_other |= role == Role.OTHER
            case Role.EITHER:
                self.unfinished = True
            case Role.TURN | Role.AGREE:
                self._denying &= role == Role.AGREE
                self._explaining = self._musing = self._just_denied = False
            case Role.REASON:
                self._explaining = bool(self._claims)
            case Role.MUSE:
                self._musing = True
                self.locked &= any(claim.firmness == _LOCKED for claim in self._claims)

    def add_quoted_lock(self) -> None:
        self._denying, self.tentative = False, True

    def finish(self) -> None:
        if self._denying:  # "Rome… no it isn't."
            self._reject()

    def _lock(self) -> None:
        if self._musing or self._denying:
            self._denying = False
            return
        self.locked, self._explaining, self._firmness = True, False, _LOCKED

    def _reject(self) -> None:
        if self._claims and not self._just_denied:
            self._rule_out(self._claims[-1].span.answers)
        self._firmness = _PLAIN

    def _rule_out(self, answers: frozenset[int]) -> None:
        self.ruled_out |= answers
        self._claims = [claim for claim in self._claims if not claim.span.answers <= answers]

    def _retract(self) -> None:
        self._claims.clear()
        self.corrected = True
        self._firmness = _PLAIN
        self._denying = self._just_denied = self._explaining = self.unfinished = False


@dataclass(frozen=True)
class ParsedReply:
    """What an utterance says about the answer, before dialogue state is applied."""

    answer: Picked | Answered | Probably | Torn | Unclear | Chatter
    """Chatter if nothing was put forward."""
    state: Deliberation
    other_talk: bool
    """It has words that are neither an answer nor the usual talk around one."""
    exact: bool
    """It is nothing but the card's own words and cues, which outranks any command."""
    plain: bool
    """Every word is accounted for, so that it needs no matching by meaning."""

    @property
    def hedged(self) -> bool:
        """True unless it is plainly settled: a needless wait costs little, and a hasty ruling a point."""
        return not self.state.committed and (self.state.tentative or self.other_talk)


def is_plain(spans: list[Span]) -> bool:
    """True if there is nothing but answers and their cues, or nothing but fillers."""
    roles = {span.role for span in spans if span.said[0] not in _NEUTRAL or span.role != Role.WORD}
    is_loose = roles & {Role.WORD, Role.UNKNOWN, Role.REMARK, Role.MUSE, Role.QUERY}
    return not is_loose if Role.ANSWER in roles else roles - {Role.BELIEVE} == {Role.FILLER}


def deliberate(sentence: Sentence, spans: list[Span]) -> Deliberation:
    state = Deliberation()
    roles = [span.role for span in spans]
    if spans and spans[0].said[0] in _ASKING and roles[0] not in (Role.ANSWER, Role.LOCK):
        state.add_cue(Role.MUSE)
    for at, span in enumerate(spans):
        if span.role == Role.ANSWER:
            before = [role for role in roles[:at] if role != Role.WORD]
            if _concludes(spans, at):
                state.add_cue(Role.COMMIT)
            state.add_answer(span, follows_answer=before[-1:] == [Role.ANSWER])
            continue
        if span.role == Role.LOCK and is_only_mentioned(sentence, spans, at):
            state.add_quoted_lock()
            continue
        if span.role == Role.LOCK and (span.start in sentence.pauses or _is_between_answers(roles, at)):
            state.add_cue(Role.TURN)
        is_afterthought = (
            span.said == ("actually",) and Role.ANSWER in roles[:at] and Role.ANSWER not in roles[at:]
        )
        if not is_afterthought:
            state.add_cue(span.role)
    state.finish()
    state.tentative |= _trails_off(sentence, spans)
    state.locked = state.locked and not is_question_to_team(sentence, spans)
    return state


def _trails_off(sentence: Sentence, spans: list[Span]) -> bool:
    """True if it has a tentative word since any correction, or ends as a question or in a "but"."""
    if sentence.text.endswith("?") or (spans and spans[-1].role == Role.TURN):
        return True
    return not vocabulary("tentative").isdisjoint(sentence.words[after_correction(sentence.words) :])


def _concludes(spans: list[Span], at: int) -> bool:
    """True if it overrides an earlier answer: "…so Rome", "Gran says Paris but I think Rome"."""
    if any(span.role not in (Role.FILLER, Role.BELIEVE, Role.LOCK) for span in spans[at + 1 :]):
        return False
    turn = max((index for index in range(at) if spans[index].role == Role.TURN), default=0)
    earlier, lead_in = spans[:turn], spans[turn + 1 : at]
    if not any(span.answers for span in earlier):
        return False
    if not all(span.role in (Role.FILLER, Role.BELIEVE) or span.said[0] in _NEUTRAL for span in lead_in):
        return False
    return spans[turn].said in (("so",), ("therefore",)) or (
        _is_own_view(lead_in) and not _is_own_view(earlier)
    )


def _is_own_view(spans: list[Span]) -> bool:
    return any(span.role in (Role.BELIEVE, Role.COMMIT) and span.said[0] in ("i", "we") for span in spans)


def _is_between_answers(roles: list[Role], lock: int) -> bool:
    """True if a lock-in comes between two answers: "is it Paris, final answer Rome"."""
    return roles[lock + 1 : lock + 2] == [Role.ANSWER] and roles[lock - 1 : lock] == [Role.ANSWER]

"""Follows a player thinking aloud: what is ruled out, what is taken back and what is left standing."""

from dataclasses import dataclass, field

from voicehost.language.answers.lock_ins import asks_the_team, is_only_mentioned
from voicehost.language.meaning import Answered, Chatter, Picked, Probably, Torn, Unclear
from voicehost.language.text.scanning import Piece
from voicehost.language.text.sentence import Sentence

_HEDGED, _PLAIN, _BELIEVED, _COMMITTED, _LOCKED = range(5)
_FIRMNESS = {"hedge": _HEDGED, "believe": _BELIEVED, "commit": _COMMITTED, "lock": _LOCKED}
_NEUTRAL = frozenset({"the", "a", "an", "now", "then"})
_ASKING = frozenset({"is", "was", "are", "would", "what", "why", "who", "how"})


@dataclass
class _Claim:
    piece: Piece
    firmness: int
    alternative: bool
    """Joined to the claim before it by "or"."""


@dataclass
class Deliberation:
    """Where one utterance leaves the player."""

    ruled_out: set[int] = field(default_factory=set)
    locked: bool = False
    corrected: bool = False
    wants_other: bool = False
    unfinished: bool = False
    """It trailed off, as in "Rome, or…"."""
    _claims: list[_Claim] = field(default_factory=list)
    _firmness: int = _PLAIN
    _denying: bool = False
    _just_denied: bool = False
    _explaining: bool = False
    _musing: bool = False

    @property
    def standing(self) -> list[Piece]:
        """The answers still in play: the last alone, if it was put more firmly than the rest."""
        if not self._claims:
            return []
        *others, last = self._claims
        preferred = last.firmness >= _BELIEVED and all(last.firmness > other.firmness for other in others)
        if not last.alternative and (preferred or last.firmness >= _COMMITTED):
            return [last.piece]
        firmest = max(claim.firmness for claim in self._claims)
        floor = firmest if firmest == _LOCKED else _HEDGED
        return [claim.piece for claim in self._claims if claim.firmness >= floor]

    @property
    def asserted(self) -> bool:
        """Put forward as an answer ("it's Rome"), rather than merely mentioned."""
        return any(claim.firmness >= _BELIEVED for claim in self._claims)

    def hear_answer(self, piece: Piece, follows_answer: bool) -> None:
        if self._denying or (self._just_denied and self.unfinished):
            self._rule_out(piece.answers)
            self._just_denied = True
        elif not self._explaining:
            joined = bool(self._claims) and (self.unfinished or follows_answer)
            self._claims.append(
                _Claim(piece, self._claims[-1].firmness if joined else self._firmness, joined)
            )
            self.ruled_out -= piece.answers
            self._just_denied = False
        self._firmness, self._denying, self.unfinished = _PLAIN, False, False

    def hear_cue(self, role: str) -> None:
        match role:
            case "lock":
                self._lock()
            case "commit" | "believe" | "hedge":
                self._explaining &= role != "commit"
                self._firmness = (
                    _FIRMNESS[role] if self._firmness == _PLAIN else max(self._firmness, _FIRMNESS[role])
                )
            case "negate":
                self._denying = True
            case "reject":
                self._reject()
            case "correct" | "other":
                self._start_again()
                self.wants_other |= role == "other"
            case "either":
                self.unfinished = True
            case "turn" | "agree":
                self._denying &= role == "agree"
                self._explaining = self._musing = self._just_denied = False
            case "reason":
                self._explaining = bool(self._claims)
            case "mention":
                self._denying = False
            case "muse":
                self._musing = True
                self.locked &= any(claim.firmness == _LOCKED for claim in self._claims)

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
            self._rule_out(self._claims[-1].piece.answers)
        self._firmness = _PLAIN

    def _rule_out(self, answers: frozenset[int]) -> None:
        self.ruled_out |= answers
        self._claims = [claim for claim in self._claims if not claim.piece.answers <= answers]

    def _start_again(self) -> None:
        self._claims.clear()
        self.corrected = True
        self._firmness = _PLAIN
        self._denying = self._just_denied = self._explaining = self.unfinished = False


@dataclass(frozen=True)
class ParsedReply:
    """What an utterance says about the answer, before the state of the conversation is considered."""

    answer: Picked | Answered | Probably | Torn | Unclear | Chatter
    """Chatter if nothing was put forward."""
    thought: Deliberation
    other_talk: bool
    """It has words that are neither an answer nor the usual talk around one."""
    own_words: bool
    """It is nothing but the card's own words and cues, which outranks any command."""


def deliberate(sentence: Sentence, pieces: list[Piece]) -> Deliberation:
    thought = Deliberation()
    roles = [piece.role for piece in pieces]
    if pieces and pieces[0].said[0] in _ASKING and roles[0] not in ("answer", "lock"):
        thought.hear_cue("muse")
    for at, piece in enumerate(pieces):
        if piece.role == "answer":
            before = [role for role in roles[:at] if role != "word"]
            if _concludes(pieces, at):
                thought.hear_cue("commit")
            thought.hear_answer(piece, follows_answer=before[-1:] == ["answer"])
            continue
        if piece.role == "lock" and is_only_mentioned(sentence, pieces, at):
            thought.hear_cue("mention")
            continue
        if piece.role == "lock" and (piece.start in sentence.pauses or _ends_the_debate(roles, at)):
            thought.hear_cue("turn")
        is_afterthought = (
            piece.said == ("actually",) and "answer" in roles[:at] and "answer" not in roles[at:]
        )
        if not is_afterthought:
            thought.hear_cue(piece.role)
    thought.finish()
    thought.locked = thought.locked and not asks_the_team(sentence, pieces)
    return thought


def _concludes(pieces: list[Piece], at: int) -> bool:
    """Whether it is the last word on an earlier answer: "…so Rome", or "Gran says Paris but I think Rome"."""
    if any(piece.role not in ("filler", "believe", "lock") for piece in pieces[at + 1 :]):
        return False
    turn = max((index for index in range(at) if pieces[index].role == "turn"), default=0)
    earlier, lead_in = pieces[:turn], pieces[turn + 1 : at]
    if not any(piece.answers for piece in earlier):
        return False
    if not all(piece.role in ("filler", "believe") or piece.said[0] in _NEUTRAL for piece in lead_in):
        return False
    return pieces[turn].said in (("so",), ("therefore",)) or (
        _is_own_view(lead_in) and not _is_own_view(earlier)
    )


def _is_own_view(pieces: list[Piece]) -> bool:
    return any(piece.role in ("believe", "commit") and piece.said[0] in ("i", "we") for piece in pieces)


def _ends_the_debate(roles: list[str], lock: int) -> bool:
    """Whether a lock-in with its own answer follows talk of another: "is it Paris, final answer Rome"."""
    return roles[lock + 1 : lock + 2] == ["answer"] and roles[lock - 1 : lock] == ["answer"]

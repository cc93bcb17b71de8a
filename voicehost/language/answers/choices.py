"""Decides which option an utterance picks. A wrong pick is far worse than asking again."""

from itertools import chain

from voicehost.language.answers.deliberation import ParsedReply, deliberate, is_plain
from voicehost.language.answers.false_mentions import drop_false_mentions, is_everyday
from voicehost.language.answers.mentions import LETTER_HOMOPHONES, option_mentions
from voicehost.language.expectation import Choice
from voicehost.language.meaning import Chatter, Picked, Probably, Torn, Unclear
from voicehost.language.text.amounts import is_bound, normalise_amounts
from voicehost.language.text.likeness import aliases, same_word, vocabulary_of, wordings
from voicehost.language.text.numerals import is_number
from voicehost.language.text.phrases import is_small, vocabulary
from voicehost.language.text.scanning import Fit, Role, Span, scan
from voicehost.language.text.sentence import ARTICLES, NUMBER_HOMOPHONES, UNKNOWN, Sentence, Words, normalise
from voicehost.language.text.typos import autocorrected


def parse_choice(sentence: Sentence, choice: Choice, players: Words, between: tuple[int, ...]) -> ParsedReply:
    """Parses a reply. `between` holds any options that the host just asked to choose between."""
    forms = [form for text in choice.options for form in (*wordings(text, choice.say), *aliases(text))]
    sentence = autocorrected(sentence, [*chain(*forms), *sorted(vocabulary_of(choice.question, *players))])
    sentence = normalise_amounts(sentence, (form for text in choice.options for form in wordings(text)))
    parser = _ChoiceParser(sentence, choice, players, between)
    answer = parser.answer()
    exact = all(s.role != Role.WORD and (s.role != Role.ANSWER or s.fit == Fit.WHOLE) for s in parser.spans)
    exact &= isinstance(answer, Picked)
    return ParsedReply(answer, parser.state, bool(parser.strays), exact, is_plain(parser.spans))


class _ChoiceParser:
    def __init__(self, sentence: Sentence, choice: Choice, players: Words, between: tuple[int, ...]) -> None:
        self.sentence, self.choice, self.between = sentence, choice, between
        self.spans = drop_false_mentions(
            sentence, scan(sentence.words, option_mentions(sentence, choice)), len(choice.options)
        )
        self.state = deliberate(sentence, self.spans)
        self.picks_a_player = set(choice.options) <= set(players)
        familiar = vocabulary_of(choice.question, *players) - vocabulary("asking")
        self.names_a_player = self.picks_a_player and not vocabulary_of(*players).isdisjoint(sentence.words)
        harmless = {*normalise(vocabulary("taking_turns"))} if self.picks_a_player else set()
        if any(span.answers for span in self.spans):
            harmless |= vocabulary("titles") | vocabulary("kinds") | vocabulary("vocatives")
        # Words that no option, cue or question accounts for.
        self.strays = [
            span
            for span in self.spans
            if span.role == Role.WORD and any(_is_stray(word, familiar) for word in {*span.said} - harmless)
        ]

    def answer(self) -> Picked | Probably | Torn | Unclear | Chatter:
        named = self._named()
        if len(named) == 1:
            return self._pick(named.pop())
        if not named:
            return self._by_elimination()
        return Unclear() if any(map(self._is_misnamed, self.state.standing)) else Torn(tuple(sorted(named)))

    def _named(self) -> set[int]:
        mentions = [span.answers for span in self.state.standing]
        if len(mentions) == 1:
            open_still = set(self.between or mentions[0]) - self.state.ruled_out
            return open_still & mentions[0] or set(mentions[0])
        # "Brontë, Emily Brontë" narrows itself down.
        narrowest = [each for each in mentions if len(each) == 1 and all(each <= other for other in mentions)]
        return set().union(*(narrowest or mentions))

    def _pick(self, option: int) -> Picked | Probably | Unclear:
        """Returns Picked for the one option named, unless something casts doubt on it."""
        best = max(self.state.standing, key=lambda span: span.fit)
        if self._is_misnamed(best):
            return Probably(option) if best.fit >= Fit.ALIKE else Unclear()
        if best.fit == Fit.POINTER and (relative := self._relative(best.said)) not in (None, option):
            return Probably(relative)
        put_forward = self.state.asserted or self.state.locked
        unknowns = self.sentence.words.count(UNKNOWN)
        doubts = (
            best.fit <= Fit.VAGUE,
            is_bound(self.sentence, best.start),
            self._depends_on_stray(best),
            not self.state.locked and (self._is_asked_about(best) or self._is_described(best)),
            best.fit == Fit.PART and self._quotes_question(best),
            self.strays and not (put_forward or self._only_remarks()),
            any(is_number(span.said[-1]) or span.said[-1] == "half" for span in self.strays),
            unknowns > 1 and not self.state.locked,
            unknowns and is_everyday(best.said) and not put_forward,
            best.fit == Fit.POINTER and self._may_be_a_value(best.said),
        )
        return Probably(option) if any(doubts) else Picked(option)

    def _by_elimination(self) -> Picked | Probably | Unclear | Chatter:
        if self.state.ruled_out:
            left = set(self.between or range(len(self.choice.options))) - self.state.ruled_out
            if len(left) != 1:
                return Chatter()
            return Picked(left.pop()) if self.between else Probably(left.pop())
        if self.picks_a_player and (
            self.names_a_player or {"i", "me"} & {*self.sentence.words[:1], *self.sentence.words[-1:]}
        ):
            return Unclear()  # They aren't on offer, or the host can't tell who is speaking.
        is_musing = self._only_remarks() or all(is_everyday(span.said) for span in self.strays)
        return Chatter() if is_musing and UNKNOWN not in self.sentence.words else Unclear()

    def _is_misnamed(self, span: Span) -> bool:
        """True if a stray word adjoins it: South Africa for Africa, New York for New Zealand."""
        edges = {span.start, span.end} - self.sentence.pauses
        return any(stray.start in edges or stray.end in edges for stray in self.strays)

    def _is_asked_about(self, span: Span) -> bool:
        """True for "what on earth is Rome?" and "I don't know if it's Rome"."""
        clause_start = max((at for at in self.sentence.pauses if at <= span.start), default=0)
        before = [s for s in self.spans if clause_start <= s.start < span.start and s.said[0] not in ARTICLES]
        if not before:
            return False
        if any(other.role == Role.QUERY for other in before[-2:]):
            return True
        opening = next((other for other in before if other.role != Role.FILLER), before[0])
        is_question = opening.role in (Role.WORD, Role.MUSE) and opening.said[0] in vocabulary("asking")
        return is_question and before[-1].said in (("is",), ("was",), ("are",), ("what", "is"))

    def _depends_on_stray(self, span: Span) -> bool:
        """True if its clause depends on a stray word: "I'd be amazed if it was Rome"."""
        governed = False
        for other in reversed(self.spans[: self.spans.index(span)]):
            if (
                other.role in (Role.TURN, Role.CORRECT, Role.COMMIT, Role.LOCK)
                or other.end in self.sentence.pauses
            ):
                break
            if governed and other in self.strays:
                return True
            governed |= other.said in (("if",), ("that",), ("whether",), ("to",))
        return False

    def _is_described(self, span: Span) -> bool:
        """True for "I think Rome is in Italy", which may count for Rome or against it."""
        after = self.spans[self.spans.index(span) + 1 :]
        has_copula = bool(after) and after[0].said in (("is",), ("was",), ("are",))
        return has_copula and span.end not in self.sentence.pauses and any(s in self.strays for s in after)

    def _quotes_question(self, span: Span) -> bool:
        """True if it only quotes the question: "the capital of Mexico" isn't Mexico City."""
        asked = vocabulary_of(self.choice.question)
        others = (other.said[0] for other in self.spans if other.role == Role.WORD)
        return asked.issuperset(span.said) and any(word in asked and not is_small(word) for word in others)

    def _only_remarks(self) -> bool:
        """True if all stray words are in separate remarks: "Rome, I went there", not "I hate Rome"."""
        remarking = remarked = False
        for span in self.spans:
            if span in self.strays:
                if not remarking:
                    return False
                remarked = True
            elif span.role == Role.ANSWER and remarked and span.start not in self.sentence.pauses:
                return False
            elif span.role in (Role.REMARK, Role.REASON) or (
                span.answers and span.end in self.sentence.pauses
            ):
                remarking = True
            elif span.role in (Role.TURN, Role.COMMIT):
                remarking = remarked = False
        return True

    def _relative(self, said: Words) -> int | None:
        """Resolves "the first one" against the two options just offered, if any."""
        if len(self.between) != 2:
            return None
        if {"1th", "former"} & {*said}:
            return self.between[0]
        return self.between[1] if {"2th", "last", "latter"} & {*said} else None

    def _may_be_a_value(self, said: Words) -> bool:
        """True if "two" or "B" may be a wrong answer, as the options are numbers or letters."""
        text = self.sentence.text
        one_key = (self.sentence.typed or any(map(str.isdigit, text))) and sum(map(str.isalnum, text)) == 1
        forms = [form for option in self.choice.options for form in wordings(option)[:1]]
        if len(said) > 1:
            return False
        if one_key:
            # A typed 2 among years is a position; among 4, 6 and 8 it may be a wrong answer.
            return said[0].isdigit() and sum(form[0].isdigit() and len(form[0]) <= 2 for form in forms) > 1
        if is_number(said[0]) or said[0] in NUMBER_HOMOPHONES:
            return sum(any(map(is_number, form)) for form in forms) > 1
        is_letter = len(LETTER_HOMOPHONES.get(said[0], said[0])) == 1
        return is_letter and sum(len(form[-1]) == 1 and form[-1].isalpha() for form in forms) > 1


def _is_stray(word: str, familiar: frozenset[str]) -> bool:
    if is_small(word) or word == "1":
        return False
    return is_number(word) or not any(same_word(word, known) for known in familiar)

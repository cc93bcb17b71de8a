"""An utterance at a question: an answer, a lock-in, a correction, a command or mere talk."""

from dataclasses import replace

from voicehost.language.answers.choices import read_choice
from voicehost.language.answers.free_answers import read_free_answer
from voicehost.language.expectation import Choice, Expectation, OpenAnswer
from voicehost.language.meaning import (
    Answered,
    Chatter,
    Meaning,
    Pending,
    Picked,
    Probably,
    Said,
    Torn,
    Unclear,
    is_right,
)
from voicehost.language.requests.commands import gist_command, whole_command
from voicehost.language.text.phrases import START, is_small
from voicehost.language.text.scanning import Role, scan
from voicehost.language.text.sentence import Sentence

_NOT_WHILE_HELD = frozenset({"yes", "no", "more_time", "pass", "ready"})


class Reply:
    """One utterance, read against the question and what the last one meant."""

    def __init__(
        self,
        sentence: Sentence,
        expectation: Expectation,
        asked: Choice | OpenAnswer,
        earlier: Meaning | None,
    ) -> None:
        self._sentence, self._expectation, self._earlier = sentence, expectation, earlier
        # Once the host has asked something back, or heard "final answer", the talk is meant for it.
        invited = isinstance(earlier, Torn | Probably) or earlier == Pending(locking_in=True)
        self.addressed = invited or not expectation.amid_talk
        if isinstance(asked, Choice):
            between = earlier.options if isinstance(earlier, Torn) else ()
            self._reading = read_choice(sentence, asked, expectation.players, between)
        else:
            self._reading = read_free_answer(sentence, asked, repeated=earlier == Unclear())
        self._option_count = len(asked.options) if isinstance(asked, Choice) else 0
        self._answer, self._thought = self._reading.answer, self._reading.thought

    def meaning(self) -> Meaning:
        thought, answer = self._thought, self._answer
        if isinstance(self._earlier, Picked | Answered):
            return self._while_held(self._earlier)
        if isinstance(self._earlier, Probably) and thought.wants_other and answer == Chatter():
            return self._any_option_but(self._earlier.option)
        if command := self._command():
            return command
        if thought.locked and (self.addressed or self._is_meant_as_lock_in()):
            return self._locked_in()
        if not self.addressed:
            return Chatter(self._leaning())
        if thought.unfinished or (thought.corrected and answer == Chatter()):
            return Chatter() if self._reading.other_talk else Pending()
        return answer

    def _is_meant_as_lock_in(self) -> bool:
        """Amid talk, "lock it" is too like "like it" to count unless the rest is plain."""
        words = self._sentence.words
        if "final" not in words and (not self._sentence.typed or "locked" in words):
            spans = scan(words)
            if any(span.said == ("lock", "it") for span in spans):
                return isinstance(self._answer, Picked) and not self._reading.other_talk
            if not isinstance(self._answer, Picked | Answered):
                return not any(span.unmatched for span in spans)
        return self._answer != Unclear() or not self._rambles()

    def _command(self) -> Meaning | None:
        sentence, answer = self._sentence, self._answer
        if self._reading.own_words:
            return None
        if said := whole_command(sentence, self._expectation, self.addressed):
            if self._only_names_a_game(said):
                is_guess = isinstance(answer, Answered) and not answer.correct
                return Unclear() if is_guess and self._earlier != Unclear() else None
            if isinstance(answer, Picked) and len(sentence.words) == 1 and self.addressed:
                return Probably(answer.option)  # "Pass" may be the Khyber Pass.
            return said
        if self._thought.locked:
            return self._locked_in_pass()
        if not self.addressed or isinstance(answer, Picked) or is_right(answer):
            return None
        # With no options, a strange word is likelier a guess: "Rules of Engagement".
        said = gist_command(sentence, self._expectation, strangers=1 if self._option_count else 0)
        rules_out = self._thought.ruled_out and not isinstance(self._earlier, Probably)
        return (
            None if said and said.intent in ("yes", "no") and (self._thought.standing or rules_out) else said
        )

    def _only_names_a_game(self, said: Said) -> bool:
        """At a question, "the Eggheads" is table talk, and "ego" may be a guess."""
        if not said.intent.startswith(START):
            return False
        starting = Expectation(frozenset({said.intent}))
        return not (
            whole_command(self._sentence, starting, addressed=False)
            or gist_command(self._sentence, starting, strangers=0)
        )

    def _locked_in_pass(self) -> Meaning | None:
        rest = [span for span in scan(self._sentence.words) if span.role not in (Role.LOCK, Role.COMMIT)]
        unlocked = replace(self._sentence, words=tuple(word for span in rest for word in span.said))
        passing = Expectation(self._expectation.intents & {"pass"})
        return whole_command(unlocked, passing, addressed=True)

    def _locked_in(self) -> Meaning:
        if self._thought.unfinished:
            return Pending()
        if self._answer != Chatter():
            return self._answer
        if self._reading.other_talk and not self.addressed:
            return Chatter()
        if self._thought.corrected or self._thought.ruled_out:
            return Pending()
        if isinstance(self._earlier, Probably):
            return Picked(self._earlier.option)
        return self._earlier_leaning() or Pending(locking_in=True)

    def _leaning(self) -> Picked | Answered | None:
        """The answer that talk favours. It outlasts a "yes" or an "um", but no doubt or other subject."""
        if isinstance(self._answer, Picked | Answered):
            return None if self._thought.unfinished else self._answer
        moved_on = self._reading.other_talk or self._thought.corrected or self._thought.ruled_out
        return None if moved_on or self._answer != Chatter() else self._earlier_leaning()

    def _earlier_leaning(self) -> Picked | Answered | None:
        return self._earlier.leaning if isinstance(self._earlier, Chatter) else None

    def _while_held(self, held: Picked | Answered) -> Meaning:
        """In the pause before a verdict, only a correction or a command disturbs the answer."""
        thought, answer = self._thought, self._answer
        said = whole_command(self._sentence, self._expectation, self.addressed)
        if said and said.intent not in _NOT_WHILE_HELD and not self._reading.own_words:
            return Chatter() if self._only_names_a_game(said) else said
        denied = isinstance(held, Picked) and held.option in thought.ruled_out
        if not (thought.corrected or thought.locked or denied):
            if self._is_second_guess(held):
                return Unclear()
            is_plain = isinstance(answer, Picked) and not self._reading.other_talk
            return answer if is_plain and self.addressed else Chatter()
        if not isinstance(answer, Chatter | Unclear):
            return answer
        if isinstance(held, Picked) and (thought.wants_other or denied):
            return self._any_option_but(held.option)
        return Pending() if thought.corrected and not self._rambles() else Chatter()

    def _is_second_guess(self, held: Picked | Answered) -> bool:
        """Two free answers in a row are a list, or the first was a misheard "um". Neither is ruled on."""
        answer = self._answer
        if not (self.addressed and isinstance(held, Answered) and isinstance(answer, Answered)):
            return False
        return not (self._reading.other_talk or answer == held or (answer.correct and held.correct))

    def _any_option_but(self, rejected: int) -> Meaning:
        left = sorted(set(range(self._option_count)) - {rejected} - self._thought.ruled_out)
        if len(left) > 1:
            return Torn(tuple(left))
        return Picked(left[0]) if left else Pending()

    def _rambles(self) -> bool:
        """Whether it goes on about something else: "no, you can't have a biscuit"."""
        left = [span.said[0] for span in scan(self._sentence.words) if span.unmatched]
        return len(left) > 2 and not all(map(is_small, left))

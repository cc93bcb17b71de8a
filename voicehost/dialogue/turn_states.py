"""The states of a turn, and every transition between them."""

from enum import Enum, auto


class State(Enum):
    QUEUED = auto()
    """The host is still saying what came before the prompt. Only a command counts."""
    PROMPTING = auto()
    """The host is reading the prompt. A clear reply barges in, and anything else is talk."""
    LISTENING = auto()
    """The host has finished, and a silence is being timed."""
    PROMISED = auto()
    """A player has said "final answer" or "no, wait", so an answer is about to follow."""
    HOLDING = auto()
    """An answer is held for a moment, in case of second thoughts."""
    THINKING = auto()
    """An answer was only floated ("it could be Paris"). It is held for longer, and talk prolongs that."""


class Trigger(Enum):
    REOPENED = auto()
    """The host speaks again in the same turn, to repeat, check or nudge."""
    PROMPT_BEGAN = auto()
    PROMPT_ENDED = auto()
    REPLY_TAKEN = auto()
    ANSWER_HELD = auto()
    ANSWER_FLOATED = auto()
    ANSWER_PROMISED = auto()
    TALK_RESUMED = auto()


TRANSITIONS: dict[State, dict[Trigger, State]] = {
    State.QUEUED: {
        Trigger.PROMPT_BEGAN: State.PROMPTING,
        Trigger.REPLY_TAKEN: State.LISTENING,
    },
    State.PROMPTING: {
        Trigger.PROMPT_ENDED: State.LISTENING,
        Trigger.REPLY_TAKEN: State.LISTENING,
    },
    State.LISTENING: {
        Trigger.REOPENED: State.PROMPTING,
        Trigger.ANSWER_HELD: State.HOLDING,
        Trigger.ANSWER_FLOATED: State.THINKING,
        Trigger.ANSWER_PROMISED: State.PROMISED,
    },
    State.PROMISED: {
        Trigger.REOPENED: State.PROMPTING,
        Trigger.REPLY_TAKEN: State.LISTENING,
        Trigger.TALK_RESUMED: State.LISTENING,
    },
    State.HOLDING: {
        Trigger.REOPENED: State.PROMPTING,
        Trigger.REPLY_TAKEN: State.LISTENING,
        Trigger.ANSWER_PROMISED: State.PROMISED,
    },
    State.THINKING: {
        Trigger.REOPENED: State.PROMPTING,
        Trigger.REPLY_TAKEN: State.LISTENING,
        Trigger.ANSWER_PROMISED: State.PROMISED,
    },
}
"""A turn begins `QUEUED`. A trigger that is not listed for a state leaves it as it is."""

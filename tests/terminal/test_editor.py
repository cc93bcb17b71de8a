import pytest

from voicehost.terminal.editor import END_OF_INPUT, MAX_LINE, LineEditor


@pytest.mark.parametrize(
    ("keys", "lines"),
    [
        ("yes\rno\n\n", ["yes", "no", ""]),
        ("24\x7f\b\x7f13\n", ["13"]),
        ("wrong\x15right\n", ["right"]),
        ("\x04", [END_OF_INPUT]),
        ("a\x04\x00\tb\n", ["ab"]),
        ("\x1b[F\x1b[B\x1b[6~\x1b[D\n", ["1234"]),
        ("\x1b[4~\x1b[G\x1b[3~\x1bOr\x1bOM", ["12"]),
        ("ab\x1b[D\x1b[Ac\n", ["abc"]),
        ("\x1b[[A\x1b[15~\x1bOP\x1b[1;5C\x1b3\n", ["3"]),
    ],
)
@pytest.mark.parametrize("at_once", [True, False])
def test_keys_make_lines_however_they_are_split(keys, lines, at_once):
    editor = LineEditor()
    assert [line for part in ([keys] if at_once else keys) for line in editor.feed(part)] == lines


def test_escape_and_then_a_pause_swallows_nothing():
    editor = LineEditor()
    assert editor.feed("\x1b") + editor.feed("") + editor.feed("Olive\n") == ["Olive"]


def test_a_held_key_fills_only_one_line():
    assert LineEditor().feed("x" * 50_000 + "\n") == ["x" * MAX_LINE]


@pytest.mark.parametrize(
    ("keys", "shown"), [("13", ""), (" 3", ""), ("3x", ""), ("+", ""), ("a\b2", ""), ("3\bpause", "pause")]
)
def test_while_secretive_only_words_show(keys, shown):
    editor = LineEditor()
    editor.set_secretive(True)
    editor.feed(keys)
    assert editor.shown == shown


def test_digits_vanish_when_secrecy_begins_and_never_reappear():
    editor = LineEditor()
    editor.feed("3")
    assert editor.shown == "3"
    editor.set_secretive(True)
    assert editor.shown == ""
    editor.set_secretive(False)
    assert (editor.shown, editor.feed("\n")) == ("", [""])


def test_a_secret_survives_being_told_again_that_it_is_one():
    editor = LineEditor()
    editor.set_secretive(True)
    editor.feed("1")
    editor.set_secretive(True)
    assert editor.feed("3\n") == ["13"]

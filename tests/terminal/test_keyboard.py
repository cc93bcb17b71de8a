"""The keyboard in a process of its own: on a pipe, and as a job of a real shell on a pseudo-terminal."""

import json
import os
import pty
import select
import shlex
import signal
import subprocess
import sys
import termios
import time

import pytest

from voicehost.terminal.editor import MAX_LINE

PROGRAM = """
import json, queue, sys
from voicehost.terminal.keyboard import Keyboard

def report(*event):
    print(json.dumps(event), flush=True)

events = queue.Queue()
keyboard = Keyboard(events.put, lambda text: report("typing", text))
keyboard.set_secretive("secretive" in sys.argv)
keyboard.start()
try:
    report("ready", keyboard.interactive)
    while (line := events.get()) not in (None, "quit"):
        report("line", line)
except KeyboardInterrupt:
    report("interrupted")
if "forgetful" not in sys.argv:
    keyboard.close()
report("end")
"""


def piped(data=None, redirect=""):
    command = ["sh", "-c", f'"$0" -c "$1" {redirect}', sys.executable, PROGRAM]
    result = subprocess.run(command, input=data, capture_output=True, check=True, timeout=60)
    ready, *lines, end = map(json.loads, result.stdout.splitlines())
    assert (ready, end, result.stderr) == (["ready", False], ["end"], b"")
    return [text for _, text in lines]


def test_a_pipe_gives_lines_and_then_the_end():
    data = "\ufeffZoë\r\n\n".encode() + b"b\xffd\n" + b"x" * 5_000_000 + b"\n\x04\nlast"
    assert piped(data) == ["Zoë", "", "b\ufffdd", "x" * MAX_LINE, "\x04", "last"]


@pytest.mark.parametrize("redirect", ["<&-", "</dev/null", "0>/dev/null"])
def test_no_input_is_the_end(redirect):
    assert piped(redirect=redirect) == []


def test_a_pipe_left_open_does_not_hold_up_the_exit():
    command = [sys.executable, "-c", PROGRAM]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as host:
        host.stdin.write(b"quit\n")
        host.stdin.flush()
        assert host.wait(timeout=60) == 0


class Shell:
    """dash, which unlike bash never mends a terminal that a program has left silent."""

    def __init__(self, folder):
        (folder / "host.py").write_text(PROGRAM)
        self.keys, self.terminal = pty.openpty()
        self.usual_mode = self.mode
        self.process = subprocess.Popen(
            # Ignored signals are inherited: SIGHUP from nohup, SIGINT from a background job.
            ["env", "--default-signal", "setsid", "--ctty", "dash", "-i"],
            cwd=folder,
            env=os.environ | {"PS1": "shell> ", "LC_ALL": "C.UTF-8"},
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.terminal),
        )
        self._unread = b""
        self.until("shell> ")

    @property
    def mode(self):
        return termios.tcgetattr(self.terminal)

    def run(self, *arguments):
        self.type(f"{shlex.quote(sys.executable)} host.py {' '.join(arguments)}\n")
        self.until('["ready", true]\r\n')

    def type(self, keys):
        os.write(self.keys, keys.encode())

    def until(self, text):
        """All that the terminal shows before `text`."""
        while text.encode() not in self._unread:
            assert select.select([self.keys], [], [], 60)[0], f"waited for {text!r} after {self._unread!r}"
            self._unread += os.read(self.keys, 4096)
        before, _, self._unread = self._unread.partition(text.encode())
        return before.decode()

    def wait_for_silence(self):
        deadline = time.monotonic() + 60
        while self.mode[3] & termios.ECHO:
            assert time.monotonic() < deadline
            time.sleep(0.01)

    def hang_up(self):
        os.close(self.terminal)
        os.close(self.keys)
        self.process.wait(timeout=60)


@pytest.fixture
def shell(tmp_path):
    shell = Shell(tmp_path)
    yield shell
    shell.hang_up()


def test_a_line_is_edited_and_reported_as_it_is_typed(shell):
    shell.run()
    shell.type("Zoëy")
    shell.until('["typing", "Zo\\u00eby"]')
    shell.type("\x7f\r")
    shell.until('["line", "Zo\\u00eb"]')


def test_a_secret_shows_nothing_at_all(shell):
    shell.run("secretive")
    shell.type("124\x7f\x7f\x1b[6~\r")
    assert shell.until('["line", "13"]') == ""
    shell.type("pause")
    shell.until('["typing", "pause"]')


@pytest.mark.parametrize(("keys", "arguments"), [("\x04", []), ("3\x03", []), ("quit\r", ["forgetful"])])
def test_the_terminal_is_restored_however_the_host_ends(shell, keys, arguments):
    shell.run("secretive", *arguments)
    assert shell.mode != shell.usual_mode
    shell.type(keys)
    assert ("interrupted" in shell.until("shell> ")) == ("\x03" in keys)
    assert shell.mode == shell.usual_mode


def test_unread_keys_do_not_reach_the_shell(shell, tmp_path):
    busy = 'lambda line: (events.put(line), __import__("time").sleep(600))'
    program = PROGRAM.replace("Keyboard(events.put", f"Keyboard({busy}")
    (tmp_path / "host.py").write_text(
        program.replace('if "forgetful"', 'open("gate").read()\nif "forgetful"')
    )
    os.mkfifo(tmp_path / "gate")
    shell.run("secretive")
    shell.type("quit\r")
    with (tmp_path / "gate").open("w"):
        shell.type("13")
        assert select.select([shell.terminal], [], [], 60)[0]
    shell.until("shell> ")
    shell.type("echo $((6 * 7))\n")
    assert "13" not in shell.until("42")


def test_suspending_gives_the_terminal_back_until_the_host_returns(shell):
    shell.run("secretive")
    shell.type("\x1a")
    shell.until("shell> ")
    assert shell.mode == shell.usual_mode
    shell.type("bg\n")
    shell.until("shell> ")
    shell.type("jobs\n")
    assert "Running" in shell.until("shell> ")
    assert shell.mode == shell.usual_mode
    shell.type("fg\n")
    shell.until("secretive\r\n")
    shell.wait_for_silence()
    shell.type("2\r")
    assert shell.until('["line", "2"]') == ""


def test_the_shell_hangs_up_on_a_stuck_job_even_under_nohup(tmp_path):
    inherited = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        shell = Shell(tmp_path)
    finally:
        signal.signal(signal.SIGHUP, inherited)
    shell.type("sh -c 'echo $((6 * 7)); exec sleep 90'\n")
    shell.until("42")
    shell.hang_up()
    assert shell.process.returncode == -signal.SIGHUP

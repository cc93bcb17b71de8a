"""What scripts/play decides to do, with stand-ins for apt and pip."""

import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

PYTHON = r"""
case "$*" in
  *realpath*) echo "$0" ;;
  *version_info*) echo python3.12 ;;
  *ensurepip*) [[ ! $NO_VENV ]] ;;
  *Python.h*) [[ ! $NO_HEADERS ]] ;;
  "-m venv"*) rm -rf "${@: -1}" && mkdir -p "${@: -1}/bin" && cp "$0" "${@: -1}/bin/python" ;;
  *--editable*)
    printf '#!/bin/sh\npwd; printf "%%s\\n" "$@"; cat; exit 7' >.venv/bin/voicehost
    chmod +x .venv/bin/voicehost ;;
  *pip*) cat; echo "pip chatters"; [[ "$*" != *"/$FAILING.txt" ]] ;;
esac
"""
DPKG_QUERY = 'for name; do [[ " $MISSING " == *" $name "* ]] && exit 1; done; echo installed'


class Checkout:
    def __init__(self, folder, fakes):
        self.root, self.caller, self.fakes = folder / "my games", folder, fakes
        for name in ("scripts", "requirements"):
            shutil.copytree(ROOT / name, self.root / name)
        shutil.copy(ROOT / "pyproject.toml", self.root)
        fakes.add("python3", PYTHON)
        fakes.add("dpkg-query", DPKG_QUERY)
        fakes.add("apt-get", "[[ $FAILING != apt ]]")
        fakes.add("apt-cache", '[[ $2 != "$UNAVAILABLE" ]] && echo "  Candidate: 1.0"')
        fakes.add("sudo", 'exec "$@"')

    def play(self, *arguments, **variables):
        result = subprocess.run(
            [self.root.relative_to(self.caller) / "scripts/play", *arguments],
            cwd=self.caller,
            env={"PATH": self.fakes.path, **variables},
            input="typed early\n",
            capture_output=True,
            text=True,
        )
        self.calls, self.said, self.output = self.fakes.calls(), result.stderr, result.stdout.splitlines()
        self.started = result.returncode == 7
        return self

    @property
    def locks(self):
        return [Path(call.split(" -r ")[1]).stem for call in self.calls if " -r " in call]

    @property
    def packages(self):
        installs = [
            call.split(" install ")[1]
            for call in self.calls
            if call.startswith("apt-get") and " install " in call
        ]
        return [word for call in installs for word in call.split() if not word.startswith("-")]


@pytest.fixture
def checkout(tmp_path, fake_commands):
    return Checkout(tmp_path, fake_commands)


def test_the_host_gets_the_callers_folder_arguments_input_output_and_status(checkout):
    assert checkout.play("--deck", "my deck.csv").started
    assert checkout.output == [str(checkout.caller), "--deck", "my deck.csv", "typed early"]


def test_the_first_start_installs_what_is_missing_and_the_second_does_nothing(checkout):
    checkout.play(MISSING="libportaudio2 python3.12-venv", NO_VENV="yes")
    assert checkout.locks == ["build", "base", "piper", "whisper", "keypad"]
    assert checkout.packages == ["python3.12-venv", "libportaudio2"]
    assert ": libportaudio2\n" in checkout.said
    assert checkout.play().started
    assert (checkout.calls, checkout.said) == ([], "")


@pytest.mark.parametrize("arguments", [["deck", "list"], ["--help"]])
def test_a_silent_command_fetches_nothing_for_sound(checkout, arguments):
    checkout.play(*arguments, MISSING="libportaudio2")
    assert (checkout.locks, checkout.packages) == (["build", "base"], [])
    checkout.play(MISSING="libportaudio2")
    assert (checkout.locks, checkout.packages) == (["piper", "whisper", "keypad"], ["libportaudio2"])


def test_typed_play_fetches_the_sentence_models_libraries_and_nothing_for_sound(checkout):
    checkout.play("play", "ego", "--text", MISSING="libportaudio2")
    assert (checkout.locks, checkout.packages) == (["build", "base", "whisper"], [])


@pytest.mark.parametrize("arguments", [["--voice", "system"], ["--voice=system"]])
def test_the_system_voice_needs_no_piper(checkout, arguments):
    assert checkout.play(*arguments).locks == ["build", "base", "keypad"]


@pytest.mark.parametrize(
    ("arguments", "extra"),
    [
        (["--no-second-opinion"], "piper"),
        (["--hearing", "vosk"], "piper"),
        (["--hearing=tiny", "--voice=system"], "whisper"),
        (["--second-opinion", "--voice", "system"], "whisper"),
    ],
)
def test_the_second_opinion_can_be_chosen_apart_from_the_voice(checkout, arguments, extra):
    assert checkout.play(*arguments).locks == ["build", "base", extra, "keypad"]


@pytest.mark.parametrize("extra", ["piper", "whisper", "keypad"])
def test_a_failed_extra_is_survived_and_waits_for_the_doctor(checkout, extra):
    assert checkout.play(FAILING=extra).started
    assert checkout.play().calls == []
    assert checkout.play("doctor").locks == [extra]


def test_only_the_service_installs_a_compiler(checkout):
    bare = {"NO_HEADERS": "yes", "MISSING": "gcc python3.12-dev"}
    assert checkout.play(**bare).packages == []
    assert checkout.play("service", "install", **bare).packages == ["gcc", "python3.12-dev"]


def test_failed_system_packages_are_survived_and_tried_again(checkout):
    assert checkout.play(MISSING="espeak-ng", FAILING="apt").started
    assert checkout.play(MISSING="espeak-ng").packages == ["espeak-ng"]


def test_an_old_python_gets_whichever_newer_one_the_release_has(checkout):
    for name in ("python3", "python3.13", "python3.12", "python3.11"):
        checkout.fakes.add(name, "exit 1")
    checkout.play(MISSING="python3.12-venv", UNAVAILABLE="python3.12-venv")
    assert checkout.packages == ["python3.11-venv"]
    assert not checkout.started
    assert "Python 3.11 or newer is needed" in checkout.said


def test_an_interrupted_install_is_done_again_in_full(checkout):
    assert not checkout.play("--text", FAILING="base").started
    assert checkout.play("--text").started
    assert checkout.locks == ["base", "whisper"]
    assert "--ignore-installed" in checkout.calls[0]


def test_a_changed_lock_is_installed_and_its_failure_survived(checkout):
    checkout.play()
    with (checkout.root / "requirements/base.txt").open("a") as lock:
        lock.write("# newer\n")
    assert checkout.play(FAILING="base").started
    assert checkout.play().locks == ["base"]


def test_a_moved_checkout_is_mended_without_the_network(checkout):
    checkout.play()
    checkout.root = checkout.root.rename(checkout.caller / "elsewhere")
    assert checkout.play().started
    (call,) = checkout.calls
    assert "--no-index" in call


def test_an_environment_whose_python_has_gone_is_rebuilt(checkout):
    checkout.play("--text")
    (checkout.root / ".venv/bin/python").unlink()
    assert checkout.play("--text").locks == ["build", "base", "whisper"]

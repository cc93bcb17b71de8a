import os
from pathlib import Path

import pytest

from tests.simulation.room import Room


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has its own household, and every server it starts binds to loopback."""
    folder = tmp_path / "home"
    monkeypatch.setenv("VOICEHOST_HOME", str(folder))
    monkeypatch.setenv("VOICEHOST_BIND", "127.0.0.1")
    return folder


@pytest.fixture(scope="session")
def model_folder():
    """The real Vosk model. Without it the tests that need it fail; they never skip."""
    if not os.environ.get("VOICEHOST_MODEL"):
        pytest.fail("VOICEHOST_MODEL names no speech model: run the tests with scripts/test")
    return Path(os.environ["VOICEHOST_MODEL"])


@pytest.fixture
def fake_commands(tmp_path):
    """Makes stand-ins for commands that would change this machine. Each call is a line of `calls()`."""
    folder, log = tmp_path / "fakes", tmp_path / "calls"
    folder.mkdir()
    log.touch()

    class Fakes:
        path = f"{folder}{os.pathsep}{os.environ['PATH']}"

        def add(self, name, script=""):
            (folder / name).write_text(f'#!/bin/bash\necho "{name} $*" >>"{log}"\n{script}\n')
            (folder / name).chmod(0o755)

        def calls(self):
            """Those since it was last asked."""
            lines = log.read_text().splitlines()
            log.write_text("")
            return lines

    return Fakes()


@pytest.fixture
def room(monkeypatch):
    with Room() as room:
        for name, value in room.variables().items():
            monkeypatch.setenv(name, value)
        yield room

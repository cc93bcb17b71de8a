"""The real command with typed input, and where its pages are."""

import os
from pathlib import Path

from tests.simulation.command import Running
from tests.simulation.driver import Fields
from voicehost.companion.seat_registry import SeatRegistry


class TypedHost(Running):
    def __init__(self, home: Path, *arguments: str) -> None:
        super().__init__(*arguments, "--text", env=os.environ | {"VOICEHOST_HOME": str(home)})
        self.until("say", "waiting")
        registry = SeatRegistry(home)
        self.address, self.code = f"127.0.0.1:{registry.port}", registry.code
        self.url = f"http://{self.address}/#{self.code}"

    def next(self, *names: str, **fields: object) -> Fields:
        """Skips to the next event with one of these names that has these fields."""
        while not fields.items() <= (event := self.until(*names)).items():
            pass
        return event

import pytest

from tests.simulation.sound_table import Table


@pytest.fixture
def table(room, model_folder):
    """Call `start` once the room is as the test wants it."""
    table = Table(room, model_folder)
    yield table
    table.close()

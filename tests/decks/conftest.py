import pytest

from voicehost.decks.cards import QuizCard
from voicehost.decks.import_result import DeckError
from voicehost.decks.importer import read_deck
from voicehost.games.catalogue import CARD_KINDS


@pytest.fixture
def read(tmp_path):
    """Reads some text or bytes as a deck file."""

    def read(content, name="quiz.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_deck(path, CARD_KINDS)

    return read


@pytest.fixture
def refusal(read):
    """The message with which a file is refused."""

    def refusal(content, name="quiz.csv"):
        with pytest.raises(DeckError) as error:
            read(content, name)
        return str(error.value)

    return refusal


@pytest.fixture
def answers(read):
    """Each card's right answer followed by its wrong ones."""
    return lambda *file: [(card.answer, *card.wrong) for card in read(*file).deck.of(QuizCard)]

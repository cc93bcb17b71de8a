"""Where the shipped data and the household's own files are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
# A wheel carries the data inside the package; a checkout has it alongside.
_DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

PROMPTS = _DATA / "prompts"
MODEL_CATALOGUE = _DATA / "models" / "catalogue.toml"
COEFFICIENTS = _DATA / "models" / "coefficients"


def home() -> Path:
    """Returns the folder of saved games, the household, its decks and its settings."""
    return _folder("VOICEHOST_HOME", platformdirs.user_data_path("voicehost", appauthor=False))


def downloads() -> Path:
    """Returns the folder of downloaded models, which stays put when the home moves."""
    return _folder("VOICEHOST_DOWNLOADS", platformdirs.user_data_path("voicehost-models", appauthor=False))


def _folder(variable: str, default: Path) -> Path:
    return Path(os.environ.get(variable) or default).expanduser()

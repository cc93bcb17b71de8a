"""Gathers the files that the pages load: the shared ones, and each game's own."""

from collections.abc import Mapping
from pathlib import Path

from voicehost.protocol.scene import Display

PAGES = Path(__file__).with_name("pages")


def static_files(games: Mapping[str, Display]) -> dict[str, bytes]:
    """Returns each file by name. games.js lists the games' modules, and games.css takes in their styles."""
    folders = {name: game.pages for name, game in games.items() if game.pages}
    paths = [path for folder in (*folders.values(), PAGES) for path in sorted(folder.glob("*.*"))]
    files = {path.name: path.read_bytes() for path in paths}
    files["games.css"] += b"".join(files.get(f"{name}.css", b"") for name in folders)
    imports = "".join(f'import * as {name} from "./{name}.js";\n' for name in folders)
    return files | {"games.js": f"{imports}export const GAMES = {{ {', '.join(folders)} }};\n".encode()}

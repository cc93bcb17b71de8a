"""Makes a copy of a Vosk model that is tuned for distant voices and quick to load.

Vosk takes its settings only from the model's folder, which is the user's and is never written to.
"""

import atexit
import hashlib
import shutil
import tempfile
from pathlib import Path

from voicehost import paths
from voicehost.hearing.vosk import kaldi_files, vocabulary
from voicehost.models import manifest

_PREFIX = "prepared-"
_LAYOUT_VERSION = 1  # Raise it when the files written here change, to replace old copies.
_COPIED = ("conf/mfcc.conf", "graph/HCLr.fst", "graph/disambig_tid.int", "graph/phones", "ivector")
_SILENCE_PENALTY = 0.15
"""Per frame. The model learnt to pass over distant voices, and without this takes a player for one."""
_SETTINGS = (
    "--lattice-beam=5",  # Keeps close hypotheses for the n-best list.
    "--frames-per-chunk=51",  # Fewer cost more, and more leave too much to do when speech ends.
)


def prepared(model: Path) -> Path:
    """Returns the copy, made on first use beside the downloads, or temporarily if those are unwritable."""
    name = _name_for(model)
    try:
        return _ensure_in(paths.downloads(), name, model)
    except OSError:
        scratch = tempfile.mkdtemp(prefix="voicehost-")
        atexit.register(shutil.rmtree, scratch, ignore_errors=True)
        return _ensure_in(Path(scratch), name, model)


def _name_for(model: Path) -> str:
    parts = (model / name for name in ("am/final.mdl", "graph/HCLr.fst", "graph/Gr.fst", "conf/model.conf"))
    stamps = [(stat.st_size, stat.st_mtime_ns) for stat in map(Path.stat, parts)]
    recipe = repr((_LAYOUT_VERSION, _SILENCE_PENALTY, _SETTINGS, stamps))
    return _PREFIX + hashlib.blake2b(recipe.encode(), digest_size=6).hexdigest()


def _ensure_in(folder: Path, name: str, model: Path) -> Path:
    target = folder / name
    if manifest.matches(target):
        return target
    from voicehost.models import download

    with download.staging(folder, f"{_PREFIX}model") as stage:
        if not manifest.matches(target):  # Another host may have made it, while this one waited its turn.
            _write(model, stage / name)
            download.fsync_tree(stage)
            for outdated in folder.glob(f"{_PREFIX}*"):
                shutil.rmtree(outdated, ignore_errors=True)
            (stage / name).replace(target)
    return target


def _write(model: Path, target: Path) -> None:
    for part in ("am", "conf", "graph"):
        (target / part).mkdir(parents=True)
    for source in (model / name for name in _COPIED):
        for file in filter(Path.is_file, [source, *source.glob("*")]):
            copy = target / file.relative_to(model)
            copy.parent.mkdir(exist_ok=True)
            shutil.copyfile(file, copy)
    own_settings = (model / "conf/model.conf").read_text(encoding="utf-8").splitlines()
    (target / "conf/model.conf").write_text("\n".join([*own_settings, *_SETTINGS, ""]), encoding="utf-8")
    (target / "am/final.mdl").write_bytes(kaldi_files.with_silence_penalty(model, _SILENCE_PENALTY))
    words, rarity = kaldi_files.read_words(model)
    # The grammar for all of English would take 40 MB of memory and never be used.
    (target / "graph/Gr.fst").write_bytes(kaldi_files.empty_graph())
    (target / "graph/words.txt").write_bytes(kaldi_files.symbol_table(words))
    vocabulary.save(target, words, rarity, *kaldi_files.read_pronunciations(model))
    manifest.write(target)

"""Gets at a Vosk model's word list, word frequencies, pronunciations and bias towards silence.

Vosk offers none of them, and ships them only inside the binary files of Kaldi and OpenFst.
"""

import struct
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

PHONEMES = "aAVOWYbCdDERefghIiJklmnNoQprsStTUuvwyzZ"  # ARPAbet, in the model's order from AA to ZH.
MAX_LENGTH = 20  # Words with more letters or phonemes are left out.

_SILENCE_IDS, _NON_SPEECH_IDS = 5, 10  # Five forms of silence, then five of an unknown word.
_END, _ALONE = 1, 3  # Each phoneme has four forms: word-initial, final, internal and singleton.
_STATE = np.dtype([("final", "<f4"), ("first_arc", "<u4"), ("arcs", "<u4"), ("epsilons", "<u4", 2)])
_ARC = np.dtype([("input", "<i4"), ("word", "<i4"), ("cost", "<f4"), ("target", "<i4")])


class _Reader:
    def __init__(self, path: Path) -> None:
        # Mapped, so that only the pages we look at count as memory, and only while we look.
        self.data = np.memmap(path, np.uint8, "r").data
        self.at = 0

    def numbers(self, layout: str) -> tuple[int, ...]:
        values = struct.unpack_from(layout, self.data, self.at)
        self.at += struct.calcsize(layout)
        return values

    def text(self) -> bytes:
        (size,) = self.numbers("<i")
        self.at += size
        return bytes(self.data[self.at - size : self.at])

    def array(self, kind: Any, count: int) -> NDArray[Any]:
        values: NDArray[Any] = np.frombuffer(self.data, kind, count, self.at)
        self.at += values.nbytes
        return values

    def bits(self, count: int) -> NDArray[np.uint8]:
        return self.array(np.uint8, (count + 63) // 64 * 8)

    def header(self, kind: bytes) -> tuple[int, int]:
        """Returns the numbers of states and arcs."""
        self.numbers("<i")
        if self.text() != kind:
            raise ValueError(f"its graph is not of the kind '{kind.decode()}'")
        self.text()
        *_, states, arcs = self.numbers("<iiQqqq")
        return states, arcs


def read_words(folder: Path) -> tuple[NDArray[np.bytes_], NDArray[np.float32]]:
    """Returns the words by id, and each one's rarity: its negative log probability."""
    file = _Reader(folder / "graph" / "Gr.fst")
    file.header(b"ngram")
    start = file.at
    words = _read_symbols(file)
    file.at += file.at - start  # The same table again, for the output side.
    states, futures, finals = file.numbers("<QQQ")
    file.bits(2 * states + 1)
    # The first state is the one with no history. Its arcs are the first run of ones.
    unigrams = np.unpackbits(file.bits(futures + states + 1), bitorder="little")[1:].argmin()
    file.bits(states)
    file.array("<i4", states + 1)
    ids = file.array("<i4", futures)[:unigrams]
    file.array("<f4", states + 1 + finals)
    rarity = np.full(len(words), np.inf, np.float32)
    rarity[ids] = file.array("<f4", int(unigrams))
    return words, rarity


def _read_symbols(file: _Reader) -> NDArray[np.bytes_]:
    file.numbers("<i")
    file.text()
    limit, count = file.numbers("<qq")
    words = np.zeros(limit, f"S{MAX_LENGTH}")
    data, at, size_at, id_at = file.data, file.at, struct.Struct("<i"), struct.Struct("<q")
    for _ in range(count):
        (size,) = size_at.unpack_from(data, at)
        at += 4 + size
        if size <= MAX_LENGTH:
            words[id_at.unpack_from(data, at)[0]] = data[at - size : at].tobytes()
        at += 8
    file.at = at
    return words


def read_pronunciations(folder: Path) -> tuple[NDArray[np.int32], NDArray[np.bytes_]]:
    """Returns word ids and their phonemes, by walking every path of the lexicon graph at once."""
    file = _Reader(folder / "graph" / "HCLr.fst")
    file.header(b"olabel_lookahead")
    file.numbers("<i")
    state_count, arc_count = file.header(b"const")
    states, arcs = file.array(_STATE, state_count), file.array(_ARC, arc_count)
    phoneme_of = _transition_phonemes(folder)
    letters = np.frombuffer(PHONEMES.encode(), np.uint8)

    at, word, ended = np.zeros(1, np.int32), np.zeros(1, np.int32), np.zeros(1, bool)
    said = np.zeros((1, MAX_LENGTH), np.uint8)
    found = []
    for depth in range(MAX_LENGTH):
        path, arc = _arcs_from(states[at])
        step = arcs[arc]
        phoneme = phoneme_of[np.minimum(step["input"], len(phoneme_of) - 1)] - _NON_SPEECH_IDS - 1
        # After a word's last phoneme only a disambiguation symbol may follow, and it has no phoneme.
        is_mark = phoneme < -_NON_SPEECH_IDS
        onward = (step["target"] != at[path]) & np.where(ended[path], is_mark, phoneme >= 0)
        path, step, phoneme = path[onward], step[onward], phoneme[onward]
        said, word, ended = said[path], np.maximum(word[path], step["word"]), ended[path]
        said[~ended, depth] = letters[phoneme[~ended] // 4]
        ended |= np.isin(phoneme % 4, (_END, _ALONE))
        whole = ended & (word > 0)
        found.append((word[whole], said[whole].view(f"S{MAX_LENGTH}").ravel()))
        at, word, ended, said = step["target"][~whole], word[~whole], ended[~whole], said[~whole]
    return np.concatenate([ids for ids, _ in found]), np.concatenate([phonemes for _, phonemes in found])


def _arcs_from(states: NDArray[Any]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Returns, for every arc that leaves these states, which of them it leaves and its own index."""
    counts = states["arcs"].astype(np.intp)
    source = np.repeat(np.arange(len(states)), counts)
    offsets = states["first_arc"] - (np.cumsum(counts) - counts)
    return source, offsets[source] + np.arange(len(source))


def _transition_phonemes(folder: Path) -> NDArray[np.int32]:
    """Returns each transition id's phoneme. The last entry stands for all higher ids, which have none."""
    return np.pad(np.repeat(_states(folder)[:, 0], 2), 1)


def _states(folder: Path) -> NDArray[np.int32]:
    """Returns a row for each HMM state: its phoneme, its number, and the network's two outputs for it."""
    file = _Reader(folder / "am" / "final.mdl")
    tag = b"<Tuples> \x04"
    file.at = bytes(file.data[:65_536]).index(tag) + len(tag)
    (count,) = file.numbers("<i")
    states: NDArray[np.int32] = file.array([("size", "u1"), ("value", "<i4")], 4 * count)["value"]
    if states[::4].max() != _NON_SPEECH_IDS + 4 * len(PHONEMES):
        raise ValueError("its phones are not those of US English")
    return states.reshape(-1, 4)


def with_silence_penalty(folder: Path, penalty: float) -> bytes:
    """Returns the acoustic model with its last field, the empty priors that Kaldi divides by, filled in."""
    states, acoustics = _states(folder), (folder / "am" / "final.mdl").read_bytes()
    if not acoustics.endswith(b"<Priors> FV \x04\0\0\0\0"):
        raise ValueError("its am/final.mdl does not end as it should")
    priors = np.ones(states[:, 2:].max() + 1, "<f4")
    priors[states[states[:, 0] <= _SILENCE_IDS, 2:]] = np.exp(penalty)
    return acoustics[:-4] + struct.pack("<i", len(priors)) + priors.tobytes()


def symbol_table(words: NDArray[np.bytes_]) -> bytes:
    return b"".join(b"%s %d\n" % (word, number) for number, word in enumerate(words.tolist()) if word)


def empty_graph() -> bytes:
    magic, version, expanded_and_mutable, no_start = 0x7EB2FDD6, 2, 3, -1
    header = (magic, 6, b"vector", 8, b"standard", version, 0, expanded_and_mutable, no_start, 0, 0)
    return struct.pack("<ii6si8siiQqqq", *header)

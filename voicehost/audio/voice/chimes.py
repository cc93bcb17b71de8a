"""Synthesises the chimes as soft bells."""

from functools import cache

import numpy as np

from voicehost.audio.samples import FULL_SCALE, Clip, to_samples
from voicehost.protocol.effects import Chime

RATE = 24_000
ATTACK_SECS = 0.006

# Players talk over the first three, so those are quiet, pure and high: easy to filter out, and
# unlike any vowel. Each note is (MIDI pitch, start, seconds).
PURE = (1.0,)
BELL = (1.0, 0.3, 0.1)
TUNES: dict[Chime, tuple[float, tuple[float, ...], list[tuple[int, float, float]]]] = {
    Chime.LISTENING: (0.14, PURE, [(88, 0.0, 0.09), (93, 0.07, 0.13)]),
    Chime.TAKEN: (0.14, PURE, [(91, 0.0, 0.07)]),
    Chime.KEY: (0.14, PURE, [(86, 0.0, 0.06)]),
    Chime.RIGHT: (0.30, BELL, [(76, 0.0, 0.25), (80, 0.08, 0.25), (83, 0.16, 0.35)]),
    Chime.WRONG: (0.30, BELL, [(63, 0.0, 0.25), (58, 0.18, 0.38)]),
    Chime.REVEAL: (0.28, BELL, [(p, i * 0.07, 0.3) for i, p in enumerate([67, 69, 71, 74, 76, 79, 83])]),
    Chime.ROUND: (0.32, BELL, [(72, 0.0, 0.2), (76, 0.12, 0.2), (79, 0.24, 0.55), (84, 0.24, 0.55)]),
    Chime.WIN: (
        0.36,
        BELL,
        [(p, i * 0.12, 0.22) for i, p in enumerate([67, 72, 76, 79])]
        + [(76, 0.6, 0.2)]
        + [(p, 0.72, 0.9) for p in [72, 76, 79, 84]],
    ),
}


@cache
def chime(sound: Chime) -> Clip:
    peak, harmonics, notes = TUNES[sound]
    tune = np.zeros(round(RATE * max(start + seconds for _, start, seconds in notes)) + 1)
    for pitch, start, seconds in notes:
        time = np.arange(int(RATE * seconds)) / RATE
        phase = 2 * np.pi * 440 * 2 ** ((pitch - 69) / 12) * time
        tone = sum(weight * np.sin(n * phase) for n, weight in enumerate(harmonics, 1))
        attack = np.sin(np.pi / 2 * np.minimum(1, time / ATTACK_SECS)) ** 2
        tune[int(RATE * start) :][: len(time)] += tone * attack * (1 - time / seconds) ** 2
    return Clip(to_samples(tune * (peak * FULL_SCALE / np.abs(tune).max())), RATE)

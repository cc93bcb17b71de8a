"""Does the host grow? Hours of talk, noise and whole games, fed faster than real time.

python -m scripts.bench.soak SPEECH_FOLDER [--hours 8] [--games 10]

The recogniser, dialogue, journal and system voice with its cache are the real ones; sound devices, the echo
canceller and the pages are left out. The players are synthetic. Between games the host overhears
SPEECH_FOLDER's talk-*/ and kitchen-noise/ recordings, with as much silence again.
"""

import argparse
import itertools
import os
import tempfile
from contextlib import closing
from pathlib import Path

import soundfile

from scripts.bench.usage import megabytes
from tests.simulation.family import Family
from tests.simulation.kitchen import Kitchen
from tests.simulation.voices import RATE, silence, speak
from voicehost.audio.faults import Faults
from voicehost.audio.voice.fallback import VoiceFallback
from voicehost.audio.voice.renderer import Renderer, pieces
from voicehost.language.text.spoken import spoken_form
from voicehost.protocol.effects import Say


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("speech", type=Path)
    parser.add_argument("--hours", type=float, default=8)
    parser.add_argument("--games", type=int, default=10)
    options = parser.parse_args()
    recordings = [*options.speech.glob("talk-*/*.flac"), *options.speech.glob("kitchen-noise/*.flac")]
    overheard = itertools.cycle(sorted(recordings))
    with (
        tempfile.TemporaryDirectory() as home,
        closing(Renderer(VoiceFallback("system", Faults(print, print)))) as voice,
    ):

        def render(line: Say) -> None:
            for piece in pieces(spoken_form(line.text, line.respellings)):
                voice.request(piece, 1.0).result()

        voice.start()
        kitchen, sizes, interjections = Kitchen(None, Path(home), seed=1, voice=render), [], 0
        for game in range(1, options.games + 1):
            kitchen.play(Family(seed=game))
            # These belong to the simulation, not to the host.
            kitchen.effects.clear()
            speak.cache_clear()
            sizes.append(megabytes(os.getpid()))
            while kitchen.clock.now < options.hours * 3600 * game / options.games:
                sound = soundfile.read(next(overheard), dtype="int16")[0]
                kitchen.feed(sound)
                kitchen.feed(silence(len(sound) / RATE))
            spoken = [effect.text for effect in kitchen.effects if isinstance(effect, Say)]
            interjections += len(spoken)
            print(
                f"Game {game}, {kitchen.clock.now / 3600:.1f} h: {sizes[-1]:.0f} MB",
                *spoken,
                flush=True,
            )
        growth = max(*sizes, megabytes(os.getpid())) / sizes[0] - 1
        saved = sum(path.stat().st_size for path in Path(home).iterdir())
        print(f"Growth after the first game: {growth:.1%}. Lines spoken while idle: {interjections}.")
        print(f"Voice cache: {voice.cached_bytes / 1e6:.1f} MB. Saves: {saved / 1e3:.0f} kB.")


if __name__ == "__main__":
    main()

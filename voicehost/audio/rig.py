"""All of the host's sound behind one object. Only `start` and `close` ever wait."""

import ctypes
import platform
from collections.abc import Callable, Iterable
from pathlib import Path

from voicehost.audio import chosen
from voicehost.audio.ears import Ears
from voicehost.audio.faults import Faults
from voicehost.audio.mouth import Mouth
from voicehost.audio.narrator import Narrator
from voicehost.audio.renderer import Renderer
from voicehost.audio.second_opinion import is_wanted
from voicehost.dialogue.effects import Sound
from voicehost.dialogue.events import Event
from voicehost.language.expectation import Expectation


class Rig:
    """`post` and `notice` are called from several threads, and must not block."""

    def __init__(
        self,
        post: Callable[[Event], None],
        notice: Callable[[str], None],
        *,
        mic: str | None,
        speaker: str | None,
        voice: str | None,
        model: Path | None,
        second_opinion: bool | None = None,
    ) -> None:
        try:
            remembered = chosen.recall()
        except chosen.ChoiceError as error:
            notice(str(error))
            remembered = chosen.Chosen()
        self._wants_second_opinion = is_wanted(second_opinion, voice)
        self._faults = Faults(post, notice)
        self._renderer = Renderer(Narrator(voice, self._faults))
        self._ears = Ears(post, self._faults, mic or remembered.microphone, model)
        self._mouth = Mouth(
            post, self._renderer, self._faults, speaker or remembered.speaker, self._ears.played
        )

    def start(self) -> None:
        """Returns when all that can work is ready. Whatever cannot is a notice and a `Trouble`."""
        _spare_memory()
        self._renderer.start()
        self._ears.start()
        self._mouth.speaker.start()
        for ready in (self._renderer.loaded, self._ears.loaded, self._mouth.speaker.tried):
            while not ready.wait(0.2):  # On Windows, Ctrl-C cannot end an unlimited wait.
                pass
        if self._wants_second_opinion:
            self._ears.seek_second_opinion()

    def say(self, text: str) -> None:
        """Queues text that is already in its spoken form."""
        self._mouth.say(text)

    def play(self, sound: Sound) -> None:
        self._mouth.play(sound)

    def rest(self, seconds: float) -> None:
        self._mouth.rest(seconds)

    def cue(self, number: int) -> None:
        """Posts `Reached` once all that is queued has been played or dropped: always, and in order."""
        self._mouth.cue(number)

    def hush(self) -> None:
        self._mouth.hush()

    def prepare(self, texts: Iterable[str]) -> None:
        """Renders lines that may be said soon, whenever the voice has nothing else to do."""
        self._mouth.prepare(texts)

    def set_voice(self, volume: int, pace: int) -> None:
        """Each in steps from -3 to 3, for what is queued from now on."""
        self._mouth.set_voice(volume, pace)

    def listen(self, prompt: int, expectation: Expectation | None) -> None:
        """With None, nothing reaches the recogniser."""
        self._ears.listen(prompt, expectation)

    @property
    def level(self) -> float:
        """The microphone's level, from 0 to 1."""
        return self._ears.level

    @property
    def hearing(self) -> bool:
        """Whether a player would be heard right now."""
        return self._ears.hearing

    def close(self) -> None:
        self._faults.silence()
        self._ears.close()
        self._mouth.speaker.close()
        self._renderer.close()


def _spare_memory() -> None:
    """glibc would give each thread a heap, and keep big buffers once freed, at some 15 MB for each habit."""
    m_mmap_threshold, m_arena_max = -3, -8
    if platform.system() == "Linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(m_arena_max, 1)
        mallopt(m_mmap_threshold, 64 * 1024)

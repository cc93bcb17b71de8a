"""Confirms the simulated echo figures in real time: the real audio system, in the virtual room with echo on.

    python -m scripts.bench.sound [--questions 20] [--delay-ms 200] [--voice system]

Every other question is answered over the host, by a synthetic player.
"""

import argparse
import os
import random
import time
from contextlib import closing

import numpy as np

from scripts.bench.echo import ACTED_ON, COMMANDS, Question, questions
from tests.simulation.room import Room, wait_until
from tests.simulation.voices import VOICES, speak
from voicehost.app.audio_system import AudioSystem
from voicehost.dialogue.policy import decide
from voicehost.language.expectation import Choice, Expectation
from voicehost.language.meaning import Meaning, Picked
from voicehost.language.text.spoken import spoken_form
from voicehost.protocol.effects import Chime
from voicehost.protocol.events import Event, Heard, Reached


def ask(
    audio: AudioSystem, room: Room, events: list[Event], question: Question, answer: int | None
) -> list[Meaning]:
    expectation = Expectation(COMMANDS, Choice(question.options, question.text))
    reply = None if answer is None else speak(spoken_form(question.options[answer]), random.choice(VOICES))
    events.clear()
    audio.capture.listen(0, expectation)
    for number, line in enumerate(question.lines):
        audio.playback.say(line)
        audio.playback.cue(number)
    audio.playback.play(Chime.LISTENING)
    audio.playback.rest(2)
    audio.playback.cue(-1)
    if reply is not None:
        wait_until(lambda: Reached(0) in events, "the options")
        time.sleep(0.5)
        room.speak(reply // 2)
    wait_until(lambda: Reached(-1) in events, "the end of the question")
    meanings = (decide(event.interpretations, False).meaning for event in events if isinstance(event, Heard))
    return [meaning for meaning in meanings if isinstance(meaning, ACTED_ON)]


def acknowledgement_delays(audio: AudioSystem, room: Room) -> list[float]:
    delays = []
    with room.recording() as tape:
        for _ in range(20):
            time.sleep(random.uniform(0.4, 0.5))
            asked = time.monotonic()
            audio.playback.play(Chime.TAKEN)
            delays.append(wait_until(lambda asked=asked: tape.first_sound(asked), "the sound") - asked)
    return delays


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--questions", type=int, default=20)
    parser.add_argument("--delay-ms", type=int, default=200)
    parser.add_argument("--voice")
    given = parser.parse_args()
    random.seed(1)
    events: list[Event] = []
    itself = heard = 0
    with Room() as room:
        room.echo_on(given.delay_ms)
        os.environ.update(room.variables(), VOICEHOST_HOME=str(room.folder))
        with closing(
            AudioSystem(events.append, print, mic=None, speaker=None, voice=given.voice, model=None)
        ) as audio:
            audio.start()
            median, slow = np.percentile(acknowledgement_delays(audio, room), [50, 95]) * 1000
            print(f"From play to sound: median {median:.0f} ms, 95th percentile {slow:.0f} ms", flush=True)
            for number, question in enumerate(questions(given.questions, seed=1)):
                answer = random.randrange(3) if number % 2 else None
                acts = ask(audio, room, events, question, answer)
                itself += answer is None and bool(acts)
                heard += answer is not None and acts == [Picked(answer)]
    print(f"Answered itself: {itself} of {(given.questions + 1) // 2} unanswered questions")
    print(f"Heard over the host: {heard} of {given.questions // 2}")


if __name__ == "__main__":
    main()

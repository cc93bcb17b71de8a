"""A voice from across a ringing, noisy room."""

import numpy as np
import pytest

from tests.simulation.acoustics import across_the_room
from tests.simulation.voices import RATE, VOICES, speak
from voicehost.commands.hear.replay import respond_to_sound
from voicehost.hearing.enhancement import enhanced
from voicehost.hearing.vad import FRAME, VoiceActivityDetector
from voicehost.language.expectation import Choice
from voicehost.language.meaning import Picked

PLANETS = Choice(("Mercury", "Jupiter", "Neptune"))


@pytest.mark.parametrize("voice", VOICES)
@pytest.mark.parametrize("peak", [300, 20_000])
def test_it_is_heard_at_any_level_after_a_long_stillness(listener, voice, peak):
    sound = across_the_room("I think it's Jupiter", voice, peak, wait=6)
    assert respond_to_sound(PLANETS, [sound], listener).meaning == Picked(1)


def test_a_voice_is_noticed_through_a_louder_hum(listener):
    sound = across_the_room("Jupiter", "rms", 4000, wait=4)
    hum = 4000 * np.sin(2 * np.pi * 50 * np.arange(len(sound)) / RATE)
    assert respond_to_sound(PLANETS, [(sound + hum).astype(np.int16)], listener).meaning == Picked(1)


@pytest.mark.parametrize("voice", ["rms", "slt", "awb"])
def test_the_vad_is_as_keen_after_a_long_din(voice):
    wait, chance = 20 * RATE // FRAME, np.random.default_rng(0)
    sound = across_the_room("Jupiter", voice, 2000, wait=20, noise=0)
    surges = np.repeat(chance.uniform(0.3, 1, len(sound) // 2000 + 1), 2000)[: len(sound)]
    din = np.convolve(chance.normal(size=len(sound)), np.ones(8), "same") * surges
    sound = (sound + din / din.std() * sound[wait * FRAME :].std() * 0.6).astype(np.int16)
    detector = VoiceActivityDetector()
    probabilities = [
        detector.probability(frame) for frame in sound[: -(len(sound) % FRAME) or None].reshape(-1, FRAME)
    ]
    assert max(probabilities[wait:]) > 0.9


def test_the_vad_rests_in_steady_noise():
    detector = VoiceActivityDetector()
    noise = np.random.default_rng(0).normal(0, 300, (100, FRAME)).astype(np.int16)
    probabilities = [detector.probability(frame) for frame in noise]
    assert min(probabilities[:30]) > 0
    assert max(probabilities[60:]) == 0


def test_enhancement_restores_a_muffled_voice():
    def treble(sound):
        power = np.abs(np.fft.rfft(sound)) ** 2
        return power[len(power) // 2 :].sum() / power.sum()

    muffled = np.convolve(speak("sixty six sausages"), np.hanning(9) / 4).astype(np.float32)
    clearer = enhanced(muffled)
    assert len(clearer) == len(muffled)
    assert treble(clearer) > 10 * treble(muffled)


@pytest.mark.parametrize("length", [FRAME, 3 * RATE])
def test_enhancement_silence_gives_silence(length):
    assert not enhanced(np.zeros(length, np.float32)).any()

"""A voice from across a ringing, noisy room."""

import numpy as np
import pytest

from tests.support.acoustics import across_the_room
from tests.support.voices import RATE, VOICES, speak
from voicehost.audio.clarity import clarified
from voicehost.audio.speech_detector import FRAME, SpeechDetector
from voicehost.hear.hearing import respond_to_sound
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


def test_the_detector_rests_in_steady_noise():
    detector = SpeechDetector()
    noise = np.random.default_rng(0).normal(0, 300, (100, FRAME)).astype(np.int16)
    probabilities = [detector.probability(frame) for frame in noise]
    assert min(probabilities[:30]) > 0
    assert max(probabilities[60:]) == 0


def test_clarifying_restores_a_muffled_voice():
    def treble(sound):
        power = np.abs(np.fft.rfft(sound)) ** 2
        return power[len(power) // 2 :].sum() / power.sum()

    muffled = np.convolve(speak("sixty six sausages"), np.hanning(9) / 4).astype(np.float32)
    clearer = clarified(muffled)
    assert len(clearer) == len(muffled)
    assert treble(clearer) > 10 * treble(muffled)


@pytest.mark.parametrize("length", [FRAME, 3 * RATE])
def test_clarifying_silence_gives_silence(length):
    assert not clarified(np.zeros(length, np.float32)).any()

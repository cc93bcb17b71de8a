"""Plays the voice and records a phrase, and judges level, clipping, echo and hearing."""

import numpy as np

from voicehost.audio.devices.streams import Device, suggest_fix
from voicehost.audio.samples import CLIPPING, RATE, Clip, Samples, decibels, meter_level
from voicehost.commands.doctor.loopback import LoopbackTest
from voicehost.commands.doctor.report import Report
from voicehost.dialogue.policy import decide
from voicehost.hearing.endpointing import Listener
from voicehost.language.expectation import Expectation
from voicehost.language.meaning import Said
from voicehost.protocol.events import Heard

PHRASE = "start Eggheads"
PHRASE_SECS = 10
MIN_LEVEL_DB = -45
MIN_SNR_DB = 15
MAX_CLIPPED = 0.001

UNMUTE = "Check its mute switch and its level in the sound settings (alsamixer, then F4, on a Pi)."
CLOSER = "Put the microphone in the middle of the table, and raise its level in the sound settings."


def check_all(report: Report, loopback: LoopbackTest, speech: list[Clip], listener: Listener | None) -> None:
    hears, speaks = _check_open(report, loopback.microphone), _check_open(report, loopback.speaker)
    picked_up = [*loopback.record(1.0)] if hears else []
    if picked_up:
        report.say(f"The room's noise is at {decibels(np.concatenate(picked_up)):.0f} dB (0 is the most).")
    if speaks and speech:
        picked_up.append(_check_speaker(report, loopback, speech))
    if hears and report.attended:
        _check_phrase(report, loopback, listener)
    elif hears and not any(block.any() for block in picked_up):
        # With nobody to speak, a microphone that gates a quiet room looks just the same.
        report.warning("The microphone gave only silence, so it may be muted.", UNMUTE)
    for device, worked in [(loopback.microphone, hears), (loopback.speaker, speaks)]:
        if worked and device.problem:
            report.fault(
                f"The {device.role} stopped during the checks: {device.problem}.", "Check its cable."
            )


def _check_open(report: Report, device: Device) -> bool:
    if opened := device.opened:
        report.ok(f'The {device.role} "{opened.name}" opens, at {opened.rate} Hz.')
    else:
        report.fault(
            f"The {device.role} cannot be opened: {device.problem}.", suggest_fix(device.role, device.problem)
        )
    return bool(opened)


def _check_speaker(report: Report, loopback: LoopbackTest, speech: list[Clip]) -> Samples:
    report.say("Playing the voice. Please keep quiet.")
    echo = np.concatenate([loopback.play(clip) for clip in speech])
    if echo.any():
        _judge_echo(report, loopback, echo)
    if report.attended and not report.confirm("Did you hear the voice clearly?"):
        report.fault("The voice was not heard.", "Turn the speaker on and up, or choose another.")
    return echo


def _judge_echo(report: Report, loopback: LoopbackTest, echo: Samples) -> None:
    guard, apart = loopback.guard, "Turn the speaker down, or move it away from the microphone."
    if _clipped(echo) > MAX_CLIPPED:
        report.warning("The speaker overloads the microphone.", apart)
    if guard.delay is None:
        report.ok("No echo: the microphone does not pick up the speaker.")
        return
    found = f"Echo at {decibels(echo):.0f} dB, {guard.delay:.2f} s late, is cut by {guard.erle_db:.0f} dB"
    if guard.converged:
        report.ok(f"{found}: players can interrupt the host.")
    else:
        report.warning(f"{found}: the host may listen only after it has spoken.", apart)


def _check_phrase(report: Report, loopback: LoopbackTest, listener: Listener | None) -> None:
    expectation = Expectation(frozenset({"start_eggheads"}))
    if listener:
        listener.expect(0, expectation)
    report.say(f'From your seat, please say "{PHRASE}".')
    blocks, heard = [np.zeros(0, np.int16)], None
    for block in loopback.record(PHRASE_SECS):
        blocks.append(block)
        report.meter(meter_level(block))
        events = list(listener.feed(block)) if listener else []
        if heard := next((e for e in events if isinstance(e, Heard) and e.text), None):
            break
    report.meter(None)
    if judge_recording(report, np.concatenate(blocks)) and listener:
        words = f'"{heard.text.replace("[unk]", "...")}"' if heard else "no words"
        if heard and decide(heard.interpretations, amid_talk=False).meaning == Said("start_eggheads"):
            report.ok(f"Heard {words}.")
        else:
            report.fault(f'Heard {words}, not "{PHRASE}".', CLOSER)


def judge_recording(report: Report, recording: Samples) -> bool:
    """Reports the level, clipping and SNR of speech, and returns whether there was any sound."""
    window = RATE // 5
    if len(recording) < window or not recording.any():
        report.fault("The microphone gave only silence.", UNMUTE)
        return False
    levels = [decibels(part) for part in np.array_split(recording, len(recording) // window)]
    voice, noise, clipped = max(levels), min(levels), _clipped(recording)
    found = f"Your voice reached {voice:.0f} dB, with {clipped:.1%} of it clipped"
    if clipped > MAX_CLIPPED:
        report.warning(f"{found}: too loud.", "Lower the microphone's level in the sound settings.")
    elif voice < MIN_LEVEL_DB:
        report.warning(f"{found}: too faint.", CLOSER)
    elif voice - noise < MIN_SNR_DB:
        away = "Move the microphone towards the players, and away from fans and the television."
        report.warning(f"{found}: only {voice - noise:.0f} dB above the room's noise.", away)
    else:
        report.ok(f"{found}.")
    return True


def _clipped(samples: Samples) -> float:
    return float(np.mean(np.abs(samples.astype(np.int32)) >= CLIPPING))

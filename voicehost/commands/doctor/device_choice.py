"""Lists the sound devices, and settles which two the host uses."""

from voicehost.audio.child_process import ChildError
from voicehost.audio.devices import device_settings
from voicehost.audio.devices.device_process import find
from voicehost.audio.devices.streams import list_devices, suggest_fix
from voicehost.commands.doctor.report import Report


def choose_devices(
    report: Report, microphone: str | None, speaker: str | None
) -> device_settings.DeviceSettings | None:
    """Remembers what was named or picked. None if there is no sound system to ask."""
    try:
        devices = list_devices()
    except ChildError as error:
        report.heading("Sound devices")
        report.fault(f"They cannot be listed: {error}.", suggest_fix("sound card", error))
        return None
    try:
        before = device_settings.load()
    except device_settings.SettingsError as error:
        report.warning(str(error))
        before = device_settings.DeviceSettings()
    now = device_settings.DeviceSettings(
        _choose(report, "microphone", [d.name for d in devices if d.inputs], microphone, before.microphone),
        _choose(report, "speaker", [d.name for d in devices if d.outputs], speaker, before.speaker),
    )
    if now != before:
        try:
            device_settings.save(now)
        except device_settings.SettingsError as error:
            report.fault(str(error))
        else:
            report.heading("The host will use this choice from now on.")
    return now


def _choose(report: Report, role: str, names: list[str], named: str | None, before: str | None) -> str | None:
    report.heading(f"{role.capitalize()}s")
    wanted = named or before
    found = find(wanted, dict(enumerate(names))) if wanted else None
    for index, name in enumerate(names):
        report.say(f"{index + 1}. {name}{' (chosen)' * (index == found)}")
    if not names:
        report.say("None.")
    if wanted and found is None:
        option = "--mic" if role == "microphone" else "--speaker"
        complain = report.fault if named else report.warning
        complain(f'There is no {role} called "{wanted}".', f"Plug it in, or choose another with {option}.")
    if named and found is not None:
        return names[found]
    if report.attended and names:
        picked = report.pick(
            f"Which {role}? Enter keeps the {'default' if found is None else 'chosen one'}", len(names)
        )
        if picked is not None:
            return names[picked]
    return before

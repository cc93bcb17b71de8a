"""Lists the sound devices, and settles which two the host uses."""

from voicehost.audio.child_process import ChildError
from voicehost.audio.devices import device_settings
from voicehost.audio.devices.device_process import Role, find
from voicehost.audio.devices.device_settings import DeviceSettings, SettingsError
from voicehost.audio.devices.streams import list_devices, suggest_fix
from voicehost.commands.doctor.report import Report


def choose_devices(report: Report, microphone: str | None, speaker: str | None) -> DeviceSettings | None:
    """Returns and saves what was named or picked. None if there is no sound system to ask."""
    try:
        devices = list_devices()
    except ChildError as error:
        report.heading("Sound devices")
        report.fault(f"They cannot be listed: {error}.", suggest_fix("sound card", error))
        return None
    try:
        before = device_settings.load()
    except SettingsError as error:
        report.warning(str(error))
        before = DeviceSettings()
    now = DeviceSettings(
        _choose(report, Role.MICROPHONE, devices[Role.MICROPHONE], microphone, before.microphone),
        _choose(report, Role.SPEAKER, devices[Role.SPEAKER], speaker, before.speaker),
    )
    if now != before:
        try:
            device_settings.save(now)
        except SettingsError as error:
            report.fault(str(error))
        else:
            report.heading("The host will use this choice from now on.")
    return now


def _choose(
    report: Report, role: Role, names: list[str], named: str | None, before: str | None
) -> str | None:
    report.heading(f"{role.capitalize()}s")
    wanted = named or before
    found = find(wanted, dict(enumerate(names))) if wanted else None
    for index, name in enumerate(names):
        report.say(f"{index + 1}. {name}{' (chosen)' * (index == found)}")
    if not names:
        report.say("None.")
    if wanted and found is None:
        option = "--mic" if role is Role.MICROPHONE else "--speaker"
        flag = report.fault if named else report.warning
        flag(f'There is no {role} called "{wanted}".', f"Plug it in, or choose another with {option}.")
    if named and found is not None:
        return names[found]
    if report.attended and names:
        picked = report.pick(
            f"Which {role}? Enter keeps the {'default' if found is None else 'chosen one'}", len(names)
        )
        if picked is not None:
            return names[picked]
    return before

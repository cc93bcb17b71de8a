import pytest

from voicehost.audio.devices.device_process import find
from voicehost.audio.devices.device_settings import DeviceSettings, SettingsError, load, save

NAMES = dict(enumerate(["sysdefault", "USB Audio: - (hw:2,0)", "default", "USB Audio: - (hw:3,0)"]))


@pytest.mark.parametrize(
    ("wanted", "index"),
    [("default", 2), ("usb", 1), ("USB Audio: - (hw:3,0)", 3), ("USB Audio: - (hw:0,0)", 1), ("HDMI", None)],
)
def test_a_device_is_found_by_name_even_on_another_card(wanted, index):
    assert find(wanted, NAMES) == index


def test_the_choice_is_kept_for_its_owner_alone(home):
    assert load() == DeviceSettings()
    save(DeviceSettings("Zoë's microphone", None))
    assert load() == DeviceSettings("Zoë's microphone", None)
    assert [(file.name, file.stat().st_mode & 0o777) for file in home.iterdir()] == [("devices.json", 0o600)]


def test_a_newer_file_is_refused_untouched(home):
    home.mkdir()
    newer = '{"format": 2, "microphone": ["left", "right"]}'
    (home / "devices.json").write_text(newer)
    with pytest.raises(SettingsError, match="newer voicehost"):
        save(DeviceSettings("USB"))
    assert (home / "devices.json").read_text() == newer


@pytest.mark.parametrize(
    "damage", [b"", b"[]", b'{"format": 1, "speaker": 3}', b'{"format":1,"speaker":"\xff"}']
)
def test_a_damaged_file_is_named_and_fixed_by_choosing_again(home, damage):
    home.mkdir()
    (home / "devices.json").write_bytes(damage)
    with pytest.raises(SettingsError, match=r"devices\.json cannot be read"):
        load()
    save(DeviceSettings("USB"))
    assert load().microphone == "USB"

import json

import pytest

from voicehost.companion.seat_registry import MAX_SEATS, SeatRegistry, fingerprint, new_token


def test_the_file_is_its_owners_alone_and_holds_no_token(home):
    token = new_token()
    SeatRegistry(home).seat(fingerprint(token), "Ann")
    (file,) = home.iterdir()
    assert file.stat().st_mode & 0o777 == 0o600
    assert token not in file.read_text()
    assert SeatRegistry(home).seat_of(fingerprint(token)) == "Ann"


def test_a_file_of_the_first_format_is_read(home):
    home.mkdir()
    (home / "companion.json").write_text('{"format":1,"code":"4821","port":8081,"seats":{"Ann":"f00d"}}')
    registry = SeatRegistry(home)
    assert (registry.code, registry.port, registry.seat_of("f00d")) == ("4821", 8081, "Ann")


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b'{"format":1,"code":"48',
        b"[]",
        b'{"format":1,"code":"\xff"}',
        b'{"format":1,"code":"","port":1,"seats":{}}',
    ],
)
def test_a_damaged_file_is_reported_and_play_goes_on(home, caplog, content):
    home.mkdir()
    (home / "companion.json").write_bytes(content)
    registry = SeatRegistry(home)
    registry.seat("phone", "Ann")
    assert "cannot be read" in caplog.text
    assert (SeatRegistry(home).code, SeatRegistry(home).seat_of("phone")) == (registry.code, "Ann")


def test_a_newer_file_is_left_untouched(home, caplog):
    home.mkdir()
    newer = json.dumps({"format": 2, "rooms": []})
    (home / "companion.json").write_text(newer)
    registry = SeatRegistry(home)
    registry.seat("phone", "Ann")
    assert (registry.seat_of("phone"), (home / "companion.json").read_text()) == ("Ann", newer)
    assert "newer" in caplog.text


def test_seats_work_without_a_disk_which_is_reported_once(home, caplog):
    home.write_text("not a folder")
    registry = SeatRegistry(home)
    registry.set_port(8080)
    registry.seat("phone", "Ann")
    assert registry.seat_of("phone") == "Ann"
    assert caplog.text.count("cannot be saved") == 1


def test_the_oldest_seats_are_forgotten(home):
    home.write_text("not a folder")
    registry = SeatRegistry(home)
    for number in range(MAX_SEATS + 1):
        registry.seat(f"phone {number}", f"guest {number}")
    assert [registry.is_held(f"guest {number}") for number in (0, 1, MAX_SEATS)] == [False, True, True]

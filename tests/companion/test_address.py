import errno
import socket

import ifaddr
import pytest

from voicehost.companion.address import DEFAULT_PORT, CompanionError, best_address, listen, public_address


def adapters(**addresses):
    loopback = ifaddr.Adapter(
        "lo", "lo", [ifaddr.IP("127.0.0.1", 8, "lo"), ifaddr.IP(("::1", 0, 0), 128, "lo")]
    )
    return [
        loopback,
        *(ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()),
    ]


@pytest.mark.parametrize(
    ("addresses", "routed", "expected"),
    [
        ({}, set(), None),
        ({"docker0": "172.17.0.1"}, set(), None),
        ({"virbr0": "192.168.122.1", "wlan0": "10.0.0.5"}, set(), "10.0.0.5"),
        ({"tun0": "10.8.0.2", "wlan0": "192.168.1.20"}, {"tun0"}, "192.168.1.20"),
        ({"eth0": "192.168.0.2", "wlan0": "192.168.1.20"}, {"wlan0"}, "192.168.1.20"),
        ({"eth0": "169.254.3.4", "wlan0": "172.20.10.2"}, {"eth0"}, "172.20.10.2"),
        ({"en0": "192.168.1.20", "en5": "10.211.55.2"}, set(), "192.168.1.20"),
        ({"bridge0": "192.168.1.20"}, {"bridge0"}, "192.168.1.20"),
    ],
)
def test_the_address_is_the_one_that_phones_can_reach(addresses, routed, expected):
    assert best_address(adapters(**addresses), routed) == expected


def test_the_address_follows_a_network_that_comes_late_and_then_changes(monkeypatch):
    seen = []
    for addresses in ({}, {"wlan0": "192.168.1.20"}, {"wlan0": "192.168.1.31"}):
        monkeypatch.setattr(ifaddr, "get_adapters", lambda addresses=addresses: adapters(**addresses))
        seen.append(public_address("0.0.0.0", 8080))
    assert seen == ["127.0.0.1:8080", "192.168.1.20:8080", "192.168.1.31:8080"]


def test_an_address_that_was_asked_for_is_given_as_it_is():
    assert (public_address("127.0.0.1", 80), public_address("::1", 80)) == ("127.0.0.1:80", "[::1]:80")


def port_of(listener):
    with listener:
        return listener.getsockname()[1]


def test_the_first_port_is_easily_said():
    assert port_of(listen("127.0.0.1", None, None)) in range(DEFAULT_PORT, DEFAULT_PORT + 10)


def test_a_busy_port_moves_to_a_free_one():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        taken = busy.getsockname()[1]
        assert port_of(listen("127.0.0.1", taken, None)) != taken
        assert port_of(listen("127.0.0.1", 0, taken)) != taken


@pytest.mark.parametrize("port", [None, 0])
def test_the_last_port_comes_first(port):
    last = port_of(listen("localhost", 0, None))
    assert port_of(listen("127.0.0.1", port, last)) == last


@pytest.mark.parametrize(
    ("bind", "port", "message"),
    [
        ("kitchen", 0, "'kitchen' is not an IP address"),
        ("", 0, "not an IP address"),
        ("127.0.0.1", 70000, "not a port"),
    ],
)
def test_a_bad_address_is_named(bind, port, message):
    with pytest.raises(CompanionError, match=message):
        listen(bind, port, None)


def test_another_machines_address_is_named(monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EADDRNOTAVAIL, "Cannot assign requested address")

    monkeypatch.setattr(socket, "create_server", refuse)
    with pytest.raises(CompanionError, match="is not one of this machine's addresses"):
        listen("127.0.0.9", 0, None)

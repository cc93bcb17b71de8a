"""The real server over real sockets."""

import http.client
import socket
import threading

import pytest
from aiohttp import WSCloseCode, WSServerHandshakeError

from tests.companion.scenes import guessing
from tests.companion.wire import Client
from voicehost.companion import web
from voicehost.companion.room import Room
from voicehost.companion.web import static_files
from voicehost.games.catalogue import DISPLAYS
from voicehost.protocol.events import PhonesChanged, Tapped


def status_of(server, path, **headers):
    """Through a client that sends the path and the headers just as they are."""
    connection = http.client.HTTPConnection(server.address)
    try:
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status
    finally:
        connection.close()


def test_the_pages_hold_nothing_of_the_game_and_load_nothing_from_elsewhere(server, network):
    server.show(guessing())
    for path in ("", "table", *static_files(DISPLAYS)):
        status, headers, body = network.get(f"http://{server.address}/{path}")
        assert status == 200
        assert headers["Content-Security-Policy"].startswith("default-src 'self';")
        assert "picnic" not in body
        assert "://" not in body.replace("http://www.w3.org/2000/svg", "").replace(
            "ws://${location.host}", ""
        )


@pytest.mark.parametrize(
    "path", ["/server.py", "/../server.py", "/%2e%2e%2fserver.py", "/..", "/companion.json"]
)
def test_nothing_but_the_pages_is_served(server, path):
    assert status_of(server, path) == 404


@pytest.mark.parametrize(
    "host", ["quiz.example", "127.0.0.1.quiz.example", "127.0.0.2", "a@127.0.0.1", "127.0.0.1:x", ""]
)
def test_a_foreign_host_header_is_refused(server, host):
    assert (status_of(server, "/", Host=host), status_of(server, "/socket", Host=host)) == (403, 403)


def test_the_machines_own_names_are_accepted(server):
    name = socket.gethostname().partition(".")[0]
    assert [status_of(server, "/", Host=f"{host}:8080") for host in ("localhost", name, f"{name}.local")] == [
        200
    ] * 3


@pytest.mark.parametrize(
    "origin", ["http://quiz.example", "null", "http://127.0.0.1:1", "http://{}.quiz.example"]
)
def test_a_foreign_origin_is_refused(server, origin):
    with pytest.raises(WSServerHandshakeError) as refusal:
        server.connect(Origin=origin.format(server.address))
    assert refusal.value.status == 403
    assert server.connect(Origin=f"http://{server.address}").join(server.code).state


@pytest.mark.parametrize(
    ("peer", "local"),
    [("127.0.0.1", True), ("::1", True), ("192.168.1.20", True), ("192.168.1.7", False), ("", False)],
)
def test_a_page_on_the_host_machine_is_told_from_others(peer, local):
    assert web.is_this_machine(peer, own_address="192.168.1.20") is local


def test_bad_messages_are_refused_in_words_and_the_game_goes_on(server):
    server.show(guessing())
    bob = server.join().sit("Bob")
    for raw, words in [
        ("{", "not JSON"),
        (b"\xff", "not JSON"),
        ("[]", "wrong shape"),
        ('{"type":"dance"}', "bad “type”"),
        ('{"type":"tap","prompt":1,"options":["one"]}', "bad “options”"),
        ("x" * 100_000, "too long"),
    ]:
        bob.send_raw(raw)
        assert words in bob.next("refused")["message"]
    bob.send("tap", prompt=1, player="Bob", options=[0, 2])
    assert server.posted(Tapped) == Tapped(1, "Bob", (0, 2))


def test_a_huge_message_closes_only_its_own_connection(serve, monkeypatch):
    monkeypatch.setattr(web, "MAX_FRAME", 5000)
    server = serve()
    greedy, other = server.join(), server.join()
    greedy.send_raw("x" * 5001)
    assert greedy.next("closed")["code"] == WSCloseCode.MESSAGE_TOO_BIG
    server.call(Room.caption, "Still here")
    assert other.next("voice")["caption"] == "Still here"


def test_a_phone_that_tries_https_leaves_no_traceback(server, caplog):
    host, port = server.address.split(":")
    with socket.create_connection((host, int(port))) as connection:
        connection.sendall(b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03\r\n\r\n")
        assert b"400" in connection.recv(100)
    assert caplog.text == ""


def test_a_connection_that_never_gives_the_code_is_dropped(server, monkeypatch):
    monkeypatch.setattr(web, "TIME_TO_JOIN", 0.01)
    assert server.connect().next("closed")


def test_one_address_cannot_open_pages_without_end(server, monkeypatch):
    monkeypatch.setattr(web, "MAX_PER_PEER", 2)
    server.join(), server.join()
    with pytest.raises(WSServerHandshakeError) as refusal:
        server.connect()
    assert refusal.value.status == 503


def test_a_phone_that_goes_silent_is_noticed(server, network, wifi_to, monkeypatch):
    monkeypatch.setattr(web, "HEARTBEAT", 1.0)
    monkeypatch.setattr(web, "TIME_TO_RELOAD", 0)
    wifi = wifi_to(server.address)
    Client(network, wifi.address).join(server.code)
    assert server.posted(PhonesChanged).count == 1
    wifi.fail()
    assert server.posted(PhonesChanged).count == 0


def test_a_reload_is_no_news_to_the_dialogue(server, monkeypatch):
    monkeypatch.setattr(web, "TIME_TO_RELOAD", 600)
    server.show(guessing())
    before = server.join().sit("Bob")
    assert [server.posted(PhonesChanged).seated for _ in range(2)] == [set(), {"Bob"}]
    before.close()
    server.join(token=before.token).send("tap", prompt=1, player="Bob", options=[0])
    assert server.posted(PhonesChanged, Tapped) == Tapped(1, "Bob", (0,))


def test_a_restarted_host_has_the_same_address_code_and_seats(serve):
    first = serve()
    first.show(guessing())
    token = first.join().sit("Bob").token
    first.close()
    second = serve(port=None)
    assert second.url == first.url
    assert second.join(token=token).state["you"]["seat"] == "Bob"


def test_closing_hangs_up_and_ends_the_thread(serve):
    before = set(threading.enumerate())
    server = serve()
    phone = server.join()
    server.close()
    server.call(Room.caption, "Nobody is listening")
    assert phone.next("closed")
    assert "companion" not in {thread.name for thread in set(threading.enumerate()) - before}

import queue
from contextlib import ExitStack, closing

import pytest

from tests.companion.typed_host import TypedHost
from tests.companion.wire import PATIENCE, Client, Network, WiFi
from tests.simulation.browser import chromium
from voicehost.companion.room import Room
from voicehost.companion.server import Companion
from voicehost.games.catalogue import DISPLAYS


class Served(Companion):
    """The real server, with the test in the dialogue's place."""

    def __init__(self, network, home, port=0):
        self.events = queue.SimpleQueue()
        self._network = network
        super().__init__(self.events.put, home, "127.0.0.1", port, DISPLAYS)
        invitation = self.invitation()
        self.address, self.code, self.url = invitation.address, invitation.code, invitation.url

    def show(self, scene):
        self.call(Room.show, scene)

    def connect(self, **headers):
        return Client(self._network, self.address, **headers)

    def join(self, role="phone", token=None):
        return self.connect().join(self.code, role, token)

    def posted(self, *kinds):
        while not isinstance(event := self.events.get(timeout=PATIENCE), kinds):
            pass
        return event


@pytest.fixture
def network():
    with closing(Network()) as network:
        yield network


@pytest.fixture
def serve(network, home):
    started = []

    def start(folder=home, port=0):
        started.append(Served(network, folder, port))
        return started[-1]

    yield start
    for server in started:
        server.close()


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def run(home):
    """Starts the real command."""
    with ExitStack() as hosts:
        yield lambda *arguments, folder=home: hosts.enter_context(TypedHost(folder, *arguments))


@pytest.fixture
def wifi_to(network):
    relays = []

    def relay(address):
        relays.append(WiFi(network, address))
        return relays[-1]

    yield relay
    for wifi in relays:
        wifi.close()


@pytest.fixture(scope="module")
def running_chromium():
    with chromium() as browser:
        yield browser


@pytest.fixture
def browser(running_chromium):
    """Fails the test if any page has thrown an error."""
    yield running_chromium
    errors = [
        error
        for context in running_chromium.contexts
        for page in context.pages
        for error in page.page_errors()
    ]
    for context in running_chromium.contexts:
        context.close()
    assert errors == []

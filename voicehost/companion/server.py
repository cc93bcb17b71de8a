"""The companion as the host sees it: pages served from a thread of their own."""

import asyncio
import socket
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from voicehost.companion.address import CompanionError, listen, public_address
from voicehost.companion.register import Register
from voicehost.companion.room import Room
from voicehost.companion.static_files import static_files
from voicehost.protocol.events import Event
from voicehost.protocol.scene import Display, Invitation, Scene

NETWORK_CHECK = 3.0
"""Seconds between looks at the host's address, which the table screen shows."""


class Companion:
    """Every method may be called from any thread, and only `close` waits for the server."""

    def __init__(
        self,
        post: Callable[[Event], None],
        home: Path,
        bind: str | None,
        port: int | None,
        games: Mapping[str, Display],
    ) -> None:
        self._games = games
        self._wanted = (bind, port)
        self._register = Register(home)
        self._room = Room(post, self._register)
        self._loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._thread: threading.Thread | None = None
        self._bound: tuple[str, int] | None = None

    def start(self) -> None:
        """Takes a port at once, or raises `CompanionError`. Phones that call early wait their turn."""
        try:
            listener = listen(*self._wanted, self._register.port)
        except CompanionError:
            self._loop.close()  # Or a host that carries on without pages would queue scenes for ever.
            raise
        host, port = listener.getsockname()[:2]
        self._bound = (host, port)
        self._register.note_port(port)
        self._thread = threading.Thread(target=self._run, args=(listener,), name="companion", daemon=True)
        self._thread.start()

    def invitation(self) -> Invitation:
        """As of now. With no network, the address is one that only this machine can reach."""
        if self._bound is None:
            raise CompanionError("The keypad pages are not being served.")
        address, code = public_address(*self._bound), self._register.code
        return Invitation(address, code, f"http://{address}/#{code}")

    def show(self, scene: Scene) -> None:
        self._soon(lambda: self._room.show(scene))

    def caption(self, text: str) -> None:
        self._soon(lambda: self._room.caption(text))

    def heard(self, text: str) -> None:
        self._soon(lambda: self._room.heard(text))

    def listening(self, listening: bool) -> None:
        self._soon(lambda: self._room.listening(listening))

    def decide_seat(self, request: int, agreed: bool) -> None:
        self._soon(lambda: self._room.decide_seat(request, agreed))

    def free_seat(self, player: str) -> None:
        self._soon(lambda: self._room.free_seat(player))

    def close(self) -> None:
        if self._thread is None:
            self._loop.close()
        else:
            self._soon(self._closing.set)
            self._thread.join(timeout=5)

    def _soon(self, call: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # The loop has closed, so there is nobody left to tell.
            self._loop.call_soon_threadsafe(call)

    def _run(self, listener: socket.socket) -> None:
        with listener, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(listener))

    async def _serve(self, listener: socket.socket) -> None:
        from voicehost.companion.web import serving  # aiohttp loads here, while the host gets ready.

        async with serving(self._room, listener, static_files(self._games)):
            while not self._closing.is_set():
                self._room.invite(self.invitation())
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._closing.wait(), NETWORK_CHECK)

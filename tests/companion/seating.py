"""The room, with lists in place of sockets and a number in place of the clock."""

import json

from voicehost.companion.room import Client, Room
from voicehost.companion.seat_registry import SeatRegistry


class Table:
    def __init__(self, home):
        registry = SeatRegistry(home)
        self.events = []
        self.room = Room(self.events.append, registry)
        self.code = registry.code
        self.now = 1000.0

    def arrive(self, peer="192.168.1.7", local=False):
        return Page(self, peer, local)

    def join(self, role="phone", token=None, local=False):
        page = self.arrive(local=local)
        assert page.say("hello", code=self.code, role=role, token=token) is None
        return page

    def seated(self, player):
        page = self.join()
        page.say("sit", player=player)
        return page


class Page:
    def __init__(self, table, peer, local):
        self._table = table
        self.messages = []
        self.client = Client(peer, local, lambda raw: self.messages.append(json.loads(raw.encode())))

    def send(self, raw):
        """The reason why it was refused, or None."""
        before = len(self.messages)
        self._table.room.receive(self.client, raw, self._table.now)
        return next((message["reason"] for message in self.messages[before:] if "reason" in message), None)

    def say(self, kind, **fields):
        return self.send(json.dumps({"type": kind, **fields}))

    def last(self, kind):
        return next(message for message in reversed(self.messages) if message["type"] == kind)

    @property
    def you(self):
        return self.last("state")["you"]

    @property
    def token(self):
        return self.last("welcome")["token"]

"""The pages that are connected: who is let in, who sits where and what each is sent. No I/O.

A choice passes through `receive` to the dialogue and is kept nowhere, so no page can be sent one.
"""

import hmac
import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass, field

import segno

from voicehost.companion import messages, moves
from voicehost.companion.limits import Allowance, Guesses
from voicehost.companion.messages import Refusal, Role, write
from voicehost.companion.register import Register, fingerprint, new_token
from voicehost.protocol.events import Event, PhonesChanged, SeatWanted, Typed
from voicehost.protocol.scene import Invitation, Scene

ASK_AGAIN_AFTER = 10.0
"""Seconds between one phone's requests for a held seat, since each interrupts the game."""


@dataclass(eq=False)
class Visitor:
    """One page's connection."""

    peer: str
    local: bool
    """Whether the page is on the host machine."""
    send: Callable[[str], None]
    role: Role | None = None
    """None until it has given the room code."""
    phone: str = ""
    """The fingerprint of its token."""
    allowance: Allowance = field(default_factory=Allowance)
    asked_at: float = -math.inf
    shown: dict[str, str] = field(default_factory=dict)

    def update(self, kind: str, **fields: object) -> None:
        """Sends only news, so that even the fact of a changed choice shows in nobody's traffic."""
        message = write(kind, **fields)
        if self.shown.get(kind) != message:
            self.shown[kind] = message
            self.send(message)


class Room:
    def __init__(self, post: Callable[[Event], None], register: Register) -> None:
        self._post = post
        self._register = register
        self._guesses = Guesses()
        self._visitors: list[Visitor] = []
        self._requests: dict[str, SeatWanted] = {}
        self._request_numbers = itertools.count(1)
        self._phones = PhonesChanged()
        self._scene = Scene()
        self._caption = ""
        self._listening = False
        self._invitation: dict[str, object] = {}

    def show(self, scene: Scene) -> None:
        self._scene = scene
        self._publish()

    def caption(self, text: str) -> None:
        self._caption = text
        self._publish_voice()

    def listening(self, listening: bool) -> None:
        self._listening = listening
        self._publish_voice()

    def heard(self, text: str) -> None:
        for visitor in self._visitors:
            visitor.send(write("heard", text=text))

    def invite(self, invitation: Invitation) -> None:
        if self._invitation.get("invitation") != invitation:
            rows = segno.make_qr(invitation.url, error="m").matrix
            self._invitation = {"invitation": invitation, "qr": ["".join(map(str, row)) for row in rows]}
            self._publish()

    def decide_seat(self, request: int, agreed: bool) -> None:
        phone = next((phone for phone, asked in self._requests.items() if asked.request == request), None)
        if phone is None:
            return
        player = self._requests.pop(phone).player
        if agreed:
            self._register.seat(phone, player)
        else:
            for visitor in self._pages_of(phone):
                _refuse(visitor, Refusal("declined", f"The room did not agree to move {player}'s seat."))
        self._publish()

    def free_seat(self, player: str) -> None:
        self._register.free(player)
        self._publish()

    def leave(self, visitor: Visitor) -> None:
        if visitor in self._visitors:
            self._visitors.remove(visitor)
            self._publish()

    def receive(self, visitor: Visitor, raw: str | bytes, now: float) -> None:
        try:
            if not visitor.allowance.spend(now):
                raise Refusal("too_fast", "Too many messages at once. Try again in a moment.")
            self._handle(visitor, messages.read(raw), now)
        except Refusal as refusal:
            _refuse(visitor, refusal)

    def _handle(self, visitor: Visitor, message: messages.Message, now: float) -> None:
        match message:
            case messages.Hello() if visitor.role is None:
                self._admit(visitor, message, now)
            case _ if visitor.role is None:
                raise Refusal("code", "Give the room code first.")
            case messages.Hello():
                raise Refusal("not_allowed", "This page has already joined.")
            case messages.Ping():
                visitor.send(write("pong"))
            case messages.Keys(line):
                if not (visitor.local and visitor.role == "table"):
                    raise Refusal("not_allowed", "Keys work only on the host machine's own table screen.")
                self._post(Typed(line))
            case _ if visitor.role == "table":
                raise Refusal("not_allowed", "The table screen only watches.")
            case messages.Sit(player):
                self._sit(visitor, player, now)
            case messages.Stand():
                self._stand(visitor, "phone")
            case messages.Share():
                self._stand(visitor, "shared")
            case _:
                self._post(moves.move(message, self._scene, self._seat(visitor), visitor.role == "shared"))
                visitor.send(write("taken"))

    def _admit(self, visitor: Visitor, hello: messages.Hello, now: float) -> None:
        token = hello.token or new_token()
        phone = fingerprint(token)
        # Somebody else's guessing must not keep a player from getting back to their seat.
        wait = 0 if self._register.seat_of(phone) else self._guesses.wait(visitor.peer, now)
        if wait:
            raise Refusal("locked", f"Too many wrong codes. Try again in {_in_words(wait)}.")
        if not hmac.compare_digest(hello.code.encode(), self._register.code.encode()):
            self._guesses.note_wrong(visitor.peer, now)
            raise Refusal("code", "That is not the room code.")
        visitor.role, visitor.phone = hello.role, phone
        self._visitors.append(visitor)
        visitor.send(write("welcome", token=token, keys=visitor.local and hello.role == "table"))
        self._publish()
        self._publish_voice()

    def _sit(self, visitor: Visitor, player: str, now: float) -> None:
        if player not in self._scene.players:
            raise Refusal("not_allowed", "Nobody of that name is playing.")
        mine = self._register.seat_of(visitor.phone) == player
        # An empty seat is guarded too once its choice is in, or a phone could quietly alter that.
        if mine or not (self._register.is_held(player) or moves.has_chosen(self._scene, player)):
            self._requests.pop(visitor.phone, None)
            self._register.seat(visitor.phone, player)
        else:
            self._ask_room(visitor, player, now)
        self._recast(visitor, "phone")

    def _ask_room(self, visitor: Visitor, player: str, now: float) -> None:
        if now - visitor.asked_at < ASK_AGAIN_AFTER:
            raise Refusal("too_fast", "The room has just been asked. Give it a few seconds.")
        visitor.asked_at = now
        self._requests[visitor.phone] = request = SeatWanted(next(self._request_numbers), player)
        self._post(request)

    def _stand(self, visitor: Visitor, role: Role) -> None:
        self._requests.pop(visitor.phone, None)
        self._register.free(self._register.seat_of(visitor.phone))
        self._recast(visitor, role)

    def _recast(self, visitor: Visitor, role: Role) -> None:
        for page in self._pages_of(visitor.phone):
            page.role = role
        self._publish()

    def _pages_of(self, phone: str) -> list[Visitor]:
        return [visitor for visitor in self._visitors if visitor.phone == phone and visitor.role != "table"]

    def _seat(self, visitor: Visitor) -> str | None:
        return self._register.seat_of(visitor.phone) if visitor.role == "phone" else None

    def _publish(self) -> None:
        self._count_phones()
        held = [player for player in self._scene.players if self._register.is_held(player)]
        connected = [player for player in held if player in self._phones.seated]
        for visitor in self._visitors:
            request = self._requests.get(visitor.phone)
            you = {"role": visitor.role, "seat": self._seat(visitor), "asking": request and request.player}
            if visitor.role == "table" and self._invitation:
                visitor.update("invitation", **self._invitation)
            visitor.update("state", scene=self._scene, you=you, held=held, connected=connected)

    def _publish_voice(self) -> None:
        for visitor in self._visitors:
            visitor.update("voice", caption=self._caption, listening=self._listening)

    def _count_phones(self) -> None:
        pages = [visitor for visitor in self._visitors if visitor.role != "table"]
        phones = PhonesChanged(
            seated=frozenset(seat for page in pages if (seat := self._seat(page))),
            shared=any(page.role == "shared" for page in pages),
            count=len({page.phone for page in pages}),
        )
        if phones != self._phones:
            self._phones = phones
            self._post(phones)


def _refuse(visitor: Visitor, refusal: Refusal) -> None:
    visitor.send(write("refused", reason=refusal.reason, message=str(refusal)))


def _in_words(seconds: float) -> str:
    return f"{max(2, math.ceil(seconds))} seconds" if seconds <= 90 else f"{math.ceil(seconds / 60)} minutes"

"""Turns what a phone sends into an event for the dialogue, if the scene lets that phone send it."""

import unicodedata

from voicehost.companion.messages import Change, Refusal, Tap, Text
from voicehost.protocol.events import ChangeWanted, Tapped, Texted
from voicehost.protocol.scene import Pad, PadKind, Scene


def move(
    message: Tap | Change | Text, scene: Scene, seat: str | None, shared: bool
) -> Tapped | ChangeWanted | Texted:
    if message.prompt != scene.prompt:
        raise Refusal("late", "The game has moved on since that was sent.")
    match message:
        case Tap():
            return _tapped(message, scene.pad, seat, shared)
        case Change():
            _require(shared and has_chosen(scene, message.player), "There is no such choice to change.")
            return ChangeWanted(message.prompt, message.player)
        case Text():
            return _texted(message, scene, seat, shared)


def has_chosen(scene: Scene, player: str) -> bool:
    return scene.board is not None and scene.board.has_chosen(player)


def _tapped(tap: Tap, pad: Pad | None, seat: str | None, shared: bool) -> Tapped:
    if pad is None or pad.kind == PadKind.TEXT:
        raise Refusal("late", "There is nothing to choose just now.")
    if pad.kind == PadKind.SECRET:
        player = pad.serving if shared else seat
        if player is None or tap.player != player:
            raise Refusal("late" if shared else "not_allowed", "This phone is not choosing for that player.")
    else:
        player = (pad.serving or next(iter(pad.players), "")) if shared else (seat or "")
    _require_turn(pad, seat, shared)
    most = 2 if player in pad.may_halve else 1
    _require(len(set(tap.options)) == len(tap.options) <= most, "That is too many answers.")
    _require(all(0 <= option < len(pad.options) for option in tap.options), "There is no such answer.")
    return Tapped(tap.prompt, player, tap.options, shared)


def _texted(message: Text, scene: Scene, seat: str | None, shared: bool) -> Texted:
    if scene.pad and scene.pad.kind != PadKind.SECRET:
        _require_turn(scene.pad, seat, shared)  # Or anybody could pass on another's question.
    if message.text in scene.replies:
        return Texted(message.prompt, message.text, seat)
    if scene.pad is None or scene.pad.kind != PadKind.TEXT:
        raise Refusal("late", "There is nothing to type just now.")
    text = _sanitise(message.text)
    _require(text, "Type something first.")
    return Texted(message.prompt, text, seat)


def _sanitise(text: str) -> str:
    """Returns one line, free of control characters that could drive a terminal."""
    return " ".join("".join(" " if unicodedata.category(c) == "Cc" else c for c in text).split())


def _require_turn(pad: Pad, seat: str | None, shared: bool) -> None:
    _require(shared or not pad.players or seat in pad.players, "It is not your turn.")


def _require(allowed: object, message: str) -> None:
    if not allowed:
        raise Refusal("not_allowed", message)

"""Rate limits on room-code guesses and on messages."""

from collections import deque
from dataclasses import dataclass

FREE_GUESSES = 5
FIRST_WAIT = 15.0
MAX_WAIT = 3600.0
GUESSES_AN_HOUR = 40
"""The limit for all addresses together, as one machine can have many."""
_HOUR = 3600.0
_EXPIRY = 24 * _HOUR


class GuessLimiter:
    """Exponential backoff on wrong room codes, per address."""

    def __init__(self) -> None:
        self._by_peer: dict[str, tuple[int, float]] = {}
        self._latest: deque[float] = deque(maxlen=GUESSES_AN_HOUR)

    def wait(self, peer: str, now: float) -> float:
        """Returns the seconds until a code from this address will be checked."""
        until = self._latest[0] + _HOUR if len(self._latest) == GUESSES_AN_HOUR else now
        count, last = self._by_peer.get(peer, (0, now))
        if count >= FREE_GUESSES:
            doublings = min(count - FREE_GUESSES, 16)
            until = max(until, last + min(FIRST_WAIT * 2**doublings, MAX_WAIT))
        return max(0.0, until - now)

    def add_failure(self, peer: str, now: float) -> None:
        self._by_peer = {p: seen for p, seen in self._by_peer.items() if now - seen[1] < _EXPIRY}
        count, _ = self._by_peer.get(peer, (0, now))
        self._by_peer[peer] = (count + 1, now)
        self._latest.append(now)


@dataclass
class TokenBucket:
    """Limits a client's messages, to a rate far above a person's."""

    burst: float = 60
    per_second: float = 20
    _used: float = 0
    _at: float = 0

    def take(self, now: float) -> bool:
        """Takes a token. False if none is left."""
        self._used = max(0.0, self._used - (now - self._at) * self.per_second)
        self._at = now
        if self._used + 1 > self.burst:
            return False
        self._used += 1
        return True

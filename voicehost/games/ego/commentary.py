"""What the host says about a game of EGO, made from the room's view and past reveals alone."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from voicehost.dialogue.lines import Lines, counted, listed, words
from voicehost.games.ego.rules import Guess, Reveal
from voicehost.games.ego.views import RoomView
from voicehost.protocol.effects import Say

_NEAR_WIN_TOKENS = 3
_CARDS_BETWEEN_SCORES = 2


def numbered(options: Iterable[str]) -> str:
    return " ".join(words("ego.numbered", number=n, option=option) for n, option in enumerate(options, 1))


def card(line: Lines, view: RoomView) -> tuple[Say, ...]:
    assert view.card
    options = numbered(option.rstrip(".") for option in view.card.options)
    return Say(view.card.question), line("ego.options", options=options)


def guesses(line: Lines, reveal: Reveal) -> list[Say]:
    """Says who was right, and what the others guessed."""
    sure = [guess.player for guess in reveal.guesses if guess.right and len(guess.options) == 1]
    hedged = [guess.player for guess in reveal.guesses if guess.right and len(guess.options) == 2]
    wrong: dict[str, list[str]] = {}
    for guess in reveal.guesses:
        if not guess.right:
            wrong.setdefault(_guessed(reveal, guess), []).append(guess.player)
    said = [line("ego.guessed", names=listed(names), guess=guess) for guess, names in wrong.items()]
    if sure:
        said.append(line("ego.knew", names=listed(sure)))
    if hedged:
        said.append(line("ego.half_knew", names=listed(hedged)))
    return said if sure or hedged else [*said, line("ego.nobody_knew", name=reveal.reader)]


def tokens_taken(line: Lines, reveal: Reveal) -> list[Say]:
    """Says who takes tokens, in the order of taking, which decides a close finish."""
    takers = [player for player, tokens in reveal.taken.items() if tokens]
    runs = [(tokens, list(names)) for tokens, names in groupby(takers, reveal.taken.get)]
    shares = [
        words("ego.each_takes" if len(names) > 1 else "ego.takes", names=listed(names), number=tokens)
        for tokens, names in runs
    ]
    said = [line("ego.takings", shares=", ".join(shares))] if shares else []
    if any(guess.right and not reveal.taken[guess.player] for guess in reveal.guesses):
        said.append(line("ego.too_late", name=takers[-1]))
    return said


def progress(line: Lines, view: RoomView, cards_played: int) -> list[Say]:
    """Warns if somebody is about to win, and otherwise gives the score every few cards."""
    most = max(seat.tokens for seat in view.seats)
    if view.tokens_to_win - most < _NEAR_WIN_TOKENS:
        leaders = [seat.name for seat in view.seats if seat.tokens == most]
        return [line("ego.close", names=listed(leaders), to_go=counted(view.tokens_to_win - most, "token"))]
    return [score(line, view)] if cards_played % (len(view.seats) + _CARDS_BETWEEN_SCORES) == 0 else []


def score(line: Lines, view: RoomView) -> Say:
    if not any(seat.tokens for seat in view.seats):
        return line("ego.no_tokens")
    ranked = sorted(view.seats, key=lambda seat: -seat.tokens)
    return line("ego.score", tokens=listed(words("ego.holds", name=s.name, number=s.tokens) for s in ranked))


def final_tokens(tokens: dict[str, int]) -> Say:
    ranked = sorted(tokens, key=lambda name: -tokens[name])
    return Say(
        words(
            "ego.final", tokens=listed(words("ego.holds", name=name, number=tokens[name]) for name in ranked)
        )
    )


def closest_pair(line: Lines, reveals: Sequence[Reveal]) -> list[Say]:
    """Says who knows whom best: the most points from one reader's cards, then the fewest tries."""
    points: Counter[tuple[str, str]] = Counter()
    right: Counter[tuple[str, str]] = Counter()
    tries: Counter[tuple[str, str]] = Counter()
    for reveal in reveals:
        for guess in reveal.guesses:
            pair = (guess.player, reveal.reader)
            tries[pair] += 1
            right[pair] += guess.right
            points[pair] += guess.right * 2 // len(guess.options)
    if not right.total():
        return []
    pair = max(points, key=lambda pair: (points[pair], -tries[pair]))
    return [line("ego.knows_best", guesser=pair[0], reader=pair[1], right=right[pair], tries=tries[pair])]


def _guessed(reveal: Reveal, guess: Guess) -> str:
    return listed((reveal.options[option].rstrip(".") for option in sorted(guess.options)), "or")

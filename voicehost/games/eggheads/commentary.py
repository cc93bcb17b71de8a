"""What the host says about a game of Eggheads, made from the room's view alone."""

from voicehost.dialogue.lines import Lines, counted, listed, words
from voicehost.games.eggheads.rules import QUESTIONS_EACH, TEAMS, Team, other
from voicehost.games.eggheads.views import RoomView, RulingView
from voicehost.language.text.spoken import Respellings
from voicehost.protocol.effects import Chime, Effect, Play, Say


def title(team: Team) -> str:
    return words(f"eggheads.{team}")


def addressee(view: RoomView) -> str:
    """Returns the name of the player or team whose question it is."""
    assert view.team
    players = view.side(view.team).players
    return view.player or (players[0] if len(players) == 1 else title(view.team))


def teams(line: Lines, view: RoomView) -> Say:
    eggheads, challengers = (listed(side.players) for side in view.teams)
    spaces = counted(view.spaces, "space")
    return line("eggheads.teams", eggheads=eggheads, challengers=challengers, spaces=spaces)


def round_opening(line: Lines, view: RoomView) -> list[Effect]:
    key = "eggheads.general" if view.general else "eggheads.round"
    said = [line(key, number=view.round, subject=view.subject)]
    if view.general and any(len(side.players) > 1 for side in view.teams):
        said.append(line("eggheads.confer"))
    if close := [team for team in TEAMS if _would_finish(view, team)]:
        key = "eggheads.decider" if len(close) > 1 else "eggheads.game_point"
        said.append(line(key, team=title(close[0])))
    return [Play(Chime.ROUND), *said]


def call(line: Lines, view: RoomView) -> Say:
    """Calls on the next player or team, and says what is at stake."""
    assert view.team
    if view.wins_round:
        stake = "for_game" if _would_finish(view, view.team) else "for_round"
    elif view.loses_round:
        stake = "to_save_game" if _would_finish(view, other(view.team)) else "to_save_round"
    else:
        stake = "call"
    return line(f"eggheads.{stake}", name=addressee(view))


def question(line: Lines, text: str, options: tuple[str, ...], say: Respellings) -> tuple[Say, ...]:
    choices = (line("eggheads.options", say, options=listed(options, "or_spaced")),) if options else ()
    return (Say(text, say), *choices)


def read_back(line: Lines, given: str | None, options: tuple[str, ...], say: Respellings) -> Say:
    if given is None:
        return line("eggheads.passed")
    return line("eggheads.taken" if options else "eggheads.taken_freely", say, given=given.rstrip(".!?"))


def verdict(line: Lines, ruling: RulingView, say: Respellings) -> list[Effect]:
    answer = ruling.answer.rstrip(".")
    if ruling.correct:
        return [Play(Chime.RIGHT), line("eggheads.right", name=ruling.player or title(ruling.team))]
    wrong = [] if ruling.given is None else [line("eggheads.wrong")]
    return [Play(Chime.WRONG), *wrong, line("eggheads.answer_was", say, answer=answer)]


def after_pair(line: Lines, view: RoomView) -> list[Say]:
    """Gives the round's score, if both teams have had as many questions."""
    asked = {len(side.marks) for side in view.teams}
    if len(asked) > 1:
        return []
    if view.sudden_death:
        return [line("eggheads.sudden_death" if asked == {QUESTIONS_EACH} else "eggheads.still_level")]
    return [ticks(line, view)]


def ticks(line: Lines, view: RoomView) -> Say:
    ahead, behind = sorted(view.teams, key=lambda side: -sum(side.marks))
    more, fewer = sum(ahead.marks), sum(behind.marks)
    if more == fewer:
        return line("eggheads.ticks_level" if more else "eggheads.ticks_none", ticks=more)
    return line("eggheads.ticks", team=title(ahead.team), more=more, fewer=fewer or words("eggheads.nil"))


def positions(line: Lines, view: RoomView) -> Say:
    ahead, behind = sorted(view.teams, key=lambda side: -side.position)
    if ahead.position == behind.position:
        key = "eggheads.level" if ahead.position else "eggheads.at_start"
        return line(key, spaces=counted(ahead.position, "space"))
    return line(
        "eggheads.lead",
        team=title(ahead.team),
        more=counted(ahead.position, "space"),
        fewer=behind.position or words("eggheads.nil"),
        to_go=view.spaces - ahead.position,
    )


def ending(line: Lines, view: RoomView) -> list[Effect]:
    if view.winner is None:
        return [line("eggheads.draw")]
    names = listed(view.side(view.winner).players)
    return [Play(Chime.WIN), line(f"eggheads.{view.winner}_win", names=names)]


def _would_finish(view: RoomView, team: Team) -> bool:
    return view.side(team).position + view.prize >= view.spaces

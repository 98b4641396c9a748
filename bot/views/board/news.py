"""What has mattered since a player's last turn."""

from collections.abc import Sequence
from itertools import groupby, takewhile

from bot.log.boards import Board
from bot.log.computers import is_computer
from bot.log.stories import Story
from bot.views.board.words import listed, seat_name, side_name
from bot.views.formatting import counted
from engine.board import Fortify, Resign, Skip


def news_for(board: Board) -> list[str]:
    """For the player whose turn it is, the most important first.

    It leaves out what the computers' message, just above, has said.
    """
    seat = board.position.turn.seat
    *finished, _ = board.progress.stories
    since = list(takewhile(lambda story: story.seat != seat, reversed(finished)))[::-1]
    told = list(takewhile(lambda story: is_computer(board.player(story.seat)), reversed(since)))
    untold = since[: len(since) - len(told)]
    missed = any(story.absence for story in finished[-1:])  # which has a notice
    return [
        *_exits(board, since, told),
        *(
            f"{seat_name(board, story.seat)} {listed(did)}."
            for story in untold
            if (did := gains(board, story, reader=seat))
        ),
        _sets(board, untold),
        _losses(board, told),
        "" if told or missed else last_turn(board),
    ]


def gains(board: Board, story: Story, reader: int | None = None) -> list[str]:
    """The capitals and continents that a turn won or broke, each to follow its player's name."""
    capitals = [c.territory for c in story.conquests if c.territory in board.position.capitals]
    names = {f"took the capital{'s' * bool(capitals[1:])}": capitals, "won": list(story.won)}
    for continent, holder in story.broken:
        whose = "your" if holder == reader else f"{seat_name(board, holder)}'s"
        verb = "broke"
        if continent in names["won"]:
            verb = "took all of"
            names["won"].remove(continent)
        names.setdefault(f"{verb} {whose}", []).append(continent)
    return [f"{did} **{listed(each)}**" for did, each in names.items() if each]


def last_turn(board: Board) -> str:
    """The turn before, since placing and fortifying have no public message of their own."""
    finished = [story for story in board.progress.stories if story.ending]
    if not finished:
        order = [seat_name(board, seat) for seat in board.position.order]
        sides = [side_name(board, first) for first, *_ in board.position.teams]
        teams = f"{' against '.join(sides)}.\n" if sides else ""
        return f"{teams}The order of play: {', '.join(order)}."
    story = finished[-1]
    name, move = seat_name(board, story.seat), story.ending
    if isinstance(move, Resign):
        return ""
    if isinstance(move, Skip):
        return f"{name} was skipped."
    if story.absence and not story.conquests:
        return f"{name} ran out of time."
    took = f"took {counted(len(story.conquests), 'territory')}"
    did = [took if story.conquests else "took nothing"]
    if story.conquests and board.position.options.cards:
        did.append("drew a card")
    if isinstance(move, Fortify):
        did.append(f"moved {move.armies:,} from {move.source} to {move.target}")
    return f"{name} {listed(did)}."


def _exits(board: Board, since: Sequence[Story], told: Sequence[Story]) -> list[str]:
    said = {(story.turn, story.seat) for story in told}
    first = since[0].turn if since else board.position.turn.number
    return [
        f"{seat_name(board, gone.seat)} **has left the game**."
        if gone.by is None
        else f"{seat_name(board, gone.seat)} **is out**, beaten by {seat_name(board, gone.by)}."
        for gone in board.position.exits
        if gone.turn >= first and (gone.turn, gone.by) not in said
    ]


def _sets(board: Board, since: Sequence[Story]) -> str:
    traded = [
        f"{seat_name(board, story.seat)} for {listed(list(map(str, story.sets)))}"
        for story in since
        if story.sets
    ]
    return f"Sets traded: {'; '.join(traded)}." if traded else ""


def _losses(board: Board, told: Sequence[Story]) -> str:
    losses = board.position.seats[board.position.turn.seat].losses
    if not losses.armies:
        return ""
    said = {conquest for story in told for conquest in story.conquests}
    untold = [conquest for conquest in losses.territories if conquest not in said]
    lost = [
        f"{listed([conquest.territory for conquest in run])} to {seat_name(board, victor)}"
        for victor, run in groupby(untold, lambda conquest: conquest.seat)
    ]
    armies = counted(losses.armies, "army")
    if not losses.territories:
        return f"You lost {armies}, but no territory."
    return f"You lost {armies}, and {'; '.join(lost)}." if lost else f"You lost {armies}."

"""The map in a reply, and the board for scripts."""

from bot.log.boards import Board
from bot.messages import Chart, Picture
from bot.views.board.words import plain_name
from bot.views.map import Overlay, board_lines, map_chart, preparation, standing_lines
from bot.views.markup import quote


def map_picture(
    board: Board, route: Overlay | None = None, since: int | None = None, part: bool = False
) -> Picture:
    """The arguments after `board` are those of `map_chart`."""
    alt, draw, _ = map_chart(board.position, board.names, route, since=since, part=part)
    instead = [*standings(board), *board_lines(board.position)]
    return Picture(alt, draw, instead, preparation(board.position.map))


def for_saving(board: Board) -> Chart:
    """For a reply that does not show the map, so that the terminal's `--chart` still has it."""
    return map_chart(board.position, board.names)._replace(repeats=True)


def standings(board: Board) -> list[str]:
    return list(map(quote, standing_lines(board.position, board.names)))


def figures(board: Board) -> dict[str, object]:
    position = board.position

    def name(seat: int | None) -> str | None:
        return None if seat is None else plain_name(board, seat)

    return {
        "map": position.map.name,
        "turn": position.turn.number,
        "player": name(position.turn.seat),
        "to_place": position.turn.to_place,
        "winner": name(position.winner),
        "winners": list(map(name, position.winners)),
        "teams": [list(map(name, side)) for side in position.teams],
        **({"won_by": position.result.won_by.value} if position.result else {}),
        "round": position.round,
        "rounds": position.options.rounds,
        "capitals": {name(seat): at for seat, at in enumerate(position.capitals)} or None,
        "players": [
            {"name": name(seat), "cards": len(position.hand(seat)), "out": position.seats[seat].out}
            for seat in position.order
        ],
        "territories": {
            territory: {"owner": name(owner), "armies": position.armies[territory]}
            for territory, owner in position.owners.items()
        },
    }

"""A board game before its deal, and the deal."""

from collections.abc import Sequence

from bot.log.audit.records import game_record
from bot.log.boards import Board
from bot.log.entries import Game
from bot.messages import Button, Player, Reply, Show
from bot.views.board.turns import turn_begins
from bot.views.board.words import duration
from bot.views.formatting import counted, dotted
from bot.views.map import look
from bot.views.markup import quote, who
from engine.board import FEWEST_SEATS, MOST_SEATS, Options


def lobby(game: Game, seated: Sequence[Player]) -> Reply:
    assert game.options
    if len(seated) < FEWEST_SEATS:
        next_step = f"Press **Join** for a seat. It takes {FEWEST_SEATS} to {MOST_SEATS} players."
    else:
        room = f"Room for {MOST_SEATS - len(seated)} more. " if len(seated) < MOST_SEATS else ""
        starter = who(game.starter) if game.starter.key else "Any player"
        next_step = f"{room}{starter} presses **Begin** when all are here."
    return Reply(
        dotted(f"{who(game.starter)} **sets up the board**", quote(game.name)),
        [
            *(f"{look(seat).emoji} {who(player)}" for seat, player in enumerate(seated)),
            next_step,
            "",
            _terms(game.options),
            *_seal(game),
        ],
        buttons=[
            Button("Join", "game", f"join {game.id}", Show.REPLACE, "primary"),
            Button("Leave", "game", f"leave {game.id}", Show.REPLACE),
            Button("Begin", "game", f"begin {game.id}", Show.PUBLIC),
        ],
        data=game_record(game),
    )


def dealt(board: Board, by: Player) -> Reply:
    """In Discord this message's id is the deal's nonce, and the lobby has shown the hash."""
    game, position = board.game, board.position
    body = []
    if len(board.players) == 2:
        body.append("A neutral side holds a third of the map, and only defends.")
    if board.at_one_screen:
        body += [_terms(position.options), *_seal(game)]
    players = counted(len(board.players), "player")
    deals = "**Dealt**" if board.at_one_screen else f"{who(by)} **deals**"
    return Reply(
        dotted(f"{deals} for {players}", quote(game.name)),
        body,
        data=game_record(game),
        then=turn_begins(board),
    )


def _terms(options: Options) -> str:
    sets = "Sets are worth 4 to 10, by symbol" if options.fixed else "Sets are worth 4, 6, 8 and up"
    fortify = "to a neighbour" if options.adjacent else "through your own land"
    return (
        f"{sets}. Fortify {fortify}. The defender throws up to {options.rules.defence_dice}. "
        f"A turn can be skipped after {duration(options.turn_minutes)}."
    )


def _seal(game: Game) -> list[str]:
    return [
        "The deal, the cards and the dice come from one sealed seed. Its hash:",
        f"`{game.hash}`",
    ]

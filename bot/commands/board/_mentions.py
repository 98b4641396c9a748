"""Which seats the `@` words of a line stand for."""

from bot.log.boards import Board
from bot.messages import alias
from bot.views.map import look


def seats_called(mention: str, board: Board) -> list[int]:
    """By id or name, or else by colour."""
    word = mention.strip("<@!>") if mention.startswith("<") else alias(mention.rstrip(".?!"))
    players = list(enumerate(board.players))
    seats = [seat for seat, player in players if word in (player.key, alias(player.name))]
    return seats or [seat for seat, _ in players if word == alias(look(seat).name)]

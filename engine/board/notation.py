"""Players' lines → legal moves. A note is passed over: `engine.text.split_note` gives it.

The examples of an error are lines for the command that was typed.
"""

from engine.board.move_lines import parse_move
from engine.board.place_lines import parse_place
from engine.board.start_lines import asks_for_board, parse_options
from engine.board.trade_lines import parse_trade

__all__ = ["asks_for_board", "parse_move", "parse_options", "parse_place", "parse_trade"]

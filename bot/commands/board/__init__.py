"""Commands for a game on the bot's own board, and what the other folders' commands do on one."""

from typing import Any

from bot.commands.board._advice import (
    GO,
    hold_on_board,
    need_on_board,
    odds_on_board,
    plan_on_board,
    without_board,
)
from bot.commands.board._attack import ATTACK, BATTLE
from bot.commands.board._ending import CONCEDE, END
from bot.commands.board._lobby import BEGIN, COMPUTER, LEAVE, SIDE, lobby_here, show_lobby
from bot.commands.board._lobby_choices import MAP, MORE_MAPS, SET
from bot.commands.board._looking_back import LADDER, REVIEW
from bot.commands.board._seats import JOIN, LIST, OPEN, RESIGN
from bot.commands.board._starting import (
    REMATCH,
    Setup,
    as_a_board,
    offer_maps,
    read_setup,
    set_up,
    start_game,
)
from bot.commands.board._time import EXTEND, PAUSE, RESUME, SKIP
from bot.commands.board._turn import is_to_move
from bot.commands.board._undo import UNDO
from bot.pipeline.command import Action

# The sub-commands of `/game` that only a board has.
GAME_ACTIONS: dict[str, Action[Any]] = {
    "join": JOIN,
    "leave": LEAVE,
    "computer": COMPUTER,
    "side": SIDE,
    "set": SET,
    "map": MAP,
    "maps": MORE_MAPS,
    "begin": BEGIN,
    "undo": UNDO,
    "skip": SKIP,
    "pause": PAUSE,
    "resume": RESUME,
    "extend": EXTEND,
    "resign": RESIGN,
    "concede": CONCEDE,
    "open": OPEN,
    "list": LIST,
    "rematch": REMATCH,
    "review": REVIEW,
    "ladder": LADDER,
}

__all__ = [
    "ATTACK",
    "BATTLE",
    "END",
    "GAME_ACTIONS",
    "GO",
    "Setup",
    "as_a_board",
    "hold_on_board",
    "is_to_move",
    "lobby_here",
    "need_on_board",
    "odds_on_board",
    "offer_maps",
    "plan_on_board",
    "read_setup",
    "set_up",
    "show_lobby",
    "start_game",
    "without_board",
]

"""The players at a board, as a line may name them."""

import re

from bot.log.boards import Board
from bot.log.computers import is_computer
from bot.messages import alias
from bot.pipeline.names import one_word
from bot.views.board.words import seat_name
from bot.views.map import look
from engine.grammar.board.scanning import Seated
from engine.grammar.mentions import with_mentions
from engine.text import split_note, with_note


def players_at(board: Board) -> list[Seated]:
    return [
        Seated(
            seat_name(board, seat),
            mention_of(board, seat),
            (f"<@{player.key}>", player.key, alias(player.name)),
            alias(look(seat).name),
        )
        for seat, player in enumerate(board.players)
    ]


def mention_of(board: Board, seat: int) -> str:
    """By name, or by colour where the name would not read back as that player."""
    word = one_word(board.player(seat))
    namesakes = [player for player in board.players if alias(player.name) == word]
    return word if len(namesakes) == 1 and board.player(seat).name else alias(look(seat).name)


def one_word_names(line: str, board: Board) -> str:
    """The line with each `@Ann Smith` as one word, and a computer's `bot 2` as `@bot2`."""
    named = _with_computers_mentioned(line, board)
    return with_mentions(named, {player.name: one_word(player) for player in board.players})


def _with_computers_mentioned(line: str, board: Board) -> str:
    typed, note = split_note(line)
    body = typed
    for computer in filter(is_computer, board.players):
        name = rf"(?i)(?<![\w@])@?{computer.name[:-1]} ?{computer.name[-1]}\b(?![.,]\d)"
        body = re.sub(name, alias(computer.name), body)
    return line if body == typed else with_note(body, note)

"""The moves that no person makes: computers' turns, and the stand-in's for an absent player."""

from functools import partial

from bot.log.boards import Board
from bot.log.computers import NONCE_STEP, STAND_IN, level_of, new_computer
from bot.log.events import Change
from bot.table.play import Table
from engine.board import Invade
from engine.players import computer, stand_in

SUBSTITUTE = "normal"  # the level that takes over a person's seat


async def play_turn(table: Table, board: Board) -> None:
    """Play the rest of a computer's turn. The message of its run has been posted.

    An attack's nonce follows from that message and the attacks logged since, so after a restart
    the dice go on where they stopped.
    """
    game, turn = board.game, board.position.turn
    assert game.run_after is not None
    player = board.players[turn.seat]
    choose = computer(level_of(player))
    async with table.work.admitted():
        attacks = await table.store.boards.attacks_since(game, game.run_after)
        while (
            board.in_play and board.a_person_can_win and board.position.turn.number == turn.number
        ):
            move = await table.work.compute(partial(choose, board.position.seen_by(turn.seat)))
            nonce = game.run_message and game.run_message + attacks * NONCE_STEP
            board = (await table.play(board, move, player, nonce)).board
            attacks += isinstance(move, Invade)


async def play_for_the_absent(table: Table, board: Board) -> None:
    """Finish a turn whose time has run out. The stand-in never attacks, so it needs no dice."""
    async with table.work.admitted():
        while board.progress.standing_in:
            seen = board.position.seen_by(board.position.turn.seat)
            move = await table.work.compute(partial(stand_in, seen))
            board = (await table.play(board, move, STAND_IN)).board


async def take_over(table: Table, board: Board, seat: int) -> None:
    """Seat a computer where a person has left, or has missed too many turns."""
    substitute = new_computer(SUBSTITUTE, (player for _, player in board.sittings))
    await table.change(board, seat, Change.TAKEN, substitute)

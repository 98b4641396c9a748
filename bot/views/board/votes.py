"""How a vote reads: its question, its tally, and the call to the table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.log.boards import Board
from bot.log.pins import for_this_game
from bot.log.votes import Motion, Proposal
from bot.messages import Button, Reply, Show
from bot.views.board.choices import question, yes_button
from bot.views.board.words import listed, motion_in_words, seat_name
from bot.views.formatting import counted
from bot.views.map import look
from bot.views.markup import ping
from engine.text import spaced

WITHDRAW = "cancel"  # the answer that votes against
OUTRIGHT = "outright"  # a moderator's, which ends a game with no vote


class _Wording(NamedTuple):
    effect: str
    yes: str
    no: str


_WORDINGS = {
    Proposal.END: _Wording(
        "Nobody wins, and the seed is revealed. This can't be undone.", "End it", "Play on"
    ),
    Proposal.EXTEND: _Wording("Each player gets 14 more days of pause.", "Allow it", "Play on"),
    Proposal.OPEN: _Wording(
        "Anybody new can then take it, with its cards. Its player can return until somebody does.",
        "Open it",
        "Keep it for them",
    ),
    Proposal.CONCEDE: _Wording(
        "Your whole team leaves the game, and has lost. This can't be undone.", "Concede", "Play on"
    ),
}


def whether_to(board: Board, motion: Motion, more: int) -> Reply:
    """`more` is how many other players must still agree."""
    wording = _WORDINGS[motion.proposal]
    body = [wording.effect]
    if more:
        body += [f"It takes {counted(more, 'more player')} to agree.", *_needed(board, motion, ())]
    yes = _answer(board, motion, yes_button(board, f"Yes, {wording.yes.lower()}"))
    return question(f"Vote to {motion_in_words(motion)}?", body, [yes], "No, play on")


def whether_to_end_outright(board: Board) -> Reply:
    effect = _WORDINGS[Proposal.END].effect
    yes = _outright(board, "Yes, end it")
    return question("End this game for everybody, with no vote?", [effect], [yes], "No, play on")


def or_outright(asked: Reply, board: Board) -> Reply:
    """A player's question about ending the game, for one who could also end it alone."""
    return replace(
        asked,
        body=[*asked.body, "As a moderator, you can also end it now, with no vote."],
        buttons=[*asked.buttons, _outright(board, "End it outright")],
    )


def tally(board: Board, motion: Motion, agreed: Sequence[int]) -> Reply:
    wording, more = _WORDINGS[motion.proposal], board.votes_missing(motion, agreed)
    names, verb = _names(board, agreed), "vote" if agreed[1:] else "votes"
    no = Button(wording.no, "game", WITHDRAW, Show.PUBLIC)
    return Reply(
        f"{names} **{verb} to {motion_in_words(motion)}**. It takes {more} more.",
        _needed(board, motion, agreed),
        buttons=[_answer(board, motion, each) for each in (yes_button(board, wording.yes), no)],
    )


def _needed(board: Board, motion: Motion, agreed: Sequence[int]) -> list[str]:
    waited_for = [seat for seat in board.must_agree(motion) if seat not in agreed]
    return [f"It can't pass without {_names(board, waited_for)}."] if waited_for else []


def call(board: Board, motion: Motion, caller: int) -> Reply:
    """A ping for the others who have a say, and for the player whose seat is at stake."""
    others = [board.player(seat) for seat in board.voters(motion) if seat != caller]
    asked = f"will you {motion_in_words(motion)}? Answer with the buttons above."
    lines = [f"{' '.join(map(ping, others))}, {asked}"]
    if motion.seat is not None and (absent := board.person(motion.seat)).key:
        lines.append(f"{ping(absent)}, `/game join` takes your seat back.")
        others.append(absent)
    cause = f"{board.game.id}.vote.{board.progress.number}"
    return Reply("\n".join(lines), pings=others, cause=cause)


def against(board: Board, motion: Motion, seat: int) -> Reply:
    return Reply(f"{seat_name(board, seat)} **votes not to {motion_in_words(motion)}**")


def with_count(carried: Reply, board: Board, motion: Motion, agreed: Sequence[int]) -> Reply:
    count = f", with {len(agreed)} of {len(board.voters(motion))} agreed" if agreed[1:] else ""
    return replace(carried, headline=carried.headline + count)


def open_votes(board: Board, now: int) -> list[str]:
    """A line for each motion that somebody is for."""
    motions = dict.fromkeys(ballot.vote.motion for ballot in board.progress.ballots)
    return [
        f"{_names(board, agreed)} would {motion_in_words(motion)}. "
        f"`/game {spaced(motion.proposal, _about(motion))}` adds your vote."
        for motion in motions
        if (agreed := board.agreed_to(motion, now))
    ]


def _names(board: Board, seats: Sequence[int]) -> str:
    return listed([seat_name(board, seat) for seat in seats])


def _about(motion: Motion) -> str:
    if (
        motion.side is not None
    ):  # so that a rival who presses Concede does not give their own game up
        return f"team {motion.side + 1}"
    return "" if motion.seat is None else look(motion.seat).name.lower()


def _answer(board: Board, motion: Motion, button: Button) -> Button:
    line = spaced(_about(motion), button.line)
    return for_this_game(board, button._replace(line=line), motion.proposal)


def _outright(board: Board, label: str) -> Button:
    return for_this_game(board, yes_button(board, label)._replace(line=OUTRIGHT), Proposal.END)

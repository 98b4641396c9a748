"""Who made each move of a board game. None of this needs the seed.

An export does not list the seats, so each seat's player is learnt from the first entry to show
them, and every later one is held to that. An erased name is empty, and fits anybody.
"""

from bot.log.audit.faults import require
from bot.log.computers import NONCE_STEP, STAND_IN, is_computer
from bot.log.events import Change, Invaded, Moved, SeatChanged
from bot.log.progress import Attendance
from bot.log.votes import Ballot, Stance, Vote, after_vote, without_seat
from bot.messages import Player
from engine.board import Done, Fortify, Resign, Skip


class SeatChecks:
    def __init__(self, from_the_deal: bool, in_terminal: bool) -> None:
        self._from_the_deal, self._in_terminal = from_the_deal, in_terminal
        self._players: dict[int, Player] = {}
        self._attendance: dict[int, Attendance] = {}
        self._minded: set[int] = set()  # seats that a computer has taken over
        self._ballots: tuple[Ballot, ...] = ()
        self._timed_out: int | None = None  # the seat whose turn the stand-in is finishing
        self._next_nonce: int | None = None  # within a run of computers' attacks

    def check(self, event: Moved | Invaded | SeatChanged, by: Player) -> None:
        if not isinstance(event, SeatChanged):
            self._check_move(event, by)
        elif isinstance(event.change, Vote):
            self._check_vote(event.seat, event.change, by)
        else:
            self._check_change(event.seat, event.change, by)
        if isinstance(event, SeatChanged) or not is_computer(by):
            self._next_nonce = None
        elif isinstance(event, Invaded) and not self._in_terminal:
            nonce = event.roll.nonce
            require(self._next_nonce in (None, nonce), "has not the next nonce of its message")
            self._next_nonce = nonce + NONCE_STEP

    def check_player(self, seat: int | None, player: Player) -> None:
        """Require that this is the seat's player, and no other seat's."""
        if not player.key:
            return
        require(seat is not None, "names a player where the armies are neutral")
        assert seat is not None
        known = self._players.setdefault(seat, player)
        elsewhere = any(at != seat and one.key == player.key for at, one in self._players.items())
        fits = known.key == player.key and not elsewhere and player.key != STAND_IN.key
        require(fits, f"credits seat {seat} to another player than the rest of the game does")

    def _check_move(self, event: Moved | Invaded, by: Player) -> None:
        move = event.move
        if isinstance(move, Skip):  # which another player asked for
            return
        if by.key == STAND_IN.key:
            allowed = self._timed_out == move.seat or not self._from_the_deal
            require(allowed, "is the stand-in's, but time had not run out")
            require(not isinstance(event, Invaded), "is an attack by the stand-in")
        else:
            self.check_player(move.seat, by)
        if isinstance(move, Done | Fortify | Resign) and move.seat == self._timed_out:
            self._timed_out = None

    def _check_vote(self, seat: int, vote: Vote, by: Player) -> None:
        self.check_player(seat, by)
        if vote.motion.seat is not None and self._from_the_deal:
            require(vote.motion.seat in self._minded, "is a vote on a seat whose player is there")
            in_favour = Vote(Stance.FOR, vote.motion)
            seconded = any(each.vote == in_favour and each.seat != seat for each in self._ballots)
            require(seconded or vote.stance is not Stance.DECIDING, "opens a seat on one vote")
        self._ballots = after_vote(self._ballots, Ballot(seat, vote, 0))

    def _check_change(self, seat: int, change: Change, by: Player) -> None:
        before = self._attendance.get(seat, Attendance())
        self._attendance[seat] = before.after(change, entry=1)
        if change in (Change.MISSED, Change.OVERRAN):
            self._timed_out = seat
        elif change is Change.TAKEN:
            # Earlier releases' skips count as misses too, so those are not counted here.
            vacant = before.left or before.misses
            # They also let anybody take a minded seat, with no vote, and their games still verify.
            on_offer = before.offered or before.promised or seat in self._minded
            free = vacant if is_computer(by) else on_offer
            require(free or not self._from_the_deal, "takes a seat that was not open")
            self._ballots = without_seat(self._ballots, seat)
            self._players.pop(seat, None)
            self.check_player(seat, by)
            self._minded = self._minded | {seat} if is_computer(by) else self._minded - {seat}
        else:
            self.check_player(seat, by)

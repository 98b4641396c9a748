"""One board game's entries, in order, each against the position that its seed and moves give."""

from bot.log.audit.faults import require
from bot.log.audit.records import GameRecord
from bot.log.audit.seat_checks import SeatChecks
from bot.log.entries import Entry, map_in
from bot.log.events import Change, Dealt, Invaded, Moved, SeatChanged, Threw, Tossed, payment
from bot.log.results import result_of
from bot.log.votes import Vote
from engine import Dice, RiskError
from engine.board import (
    FEWEST_SEATS,
    MOST_SEATS,
    Invade,
    Position,
    apply,
    deal,
    read_options,
)


class BoardChecks:
    """Without the seed, or without the deal, only the chain of moves can be checked."""

    def __init__(self, game: GameRecord, first_held: int, in_terminal: bool) -> None:
        self.moves = 0
        self.position: Position | None = None
        self._rules, self._options = game["rules"], read_options(game["rules"])
        self._map = map_in(game.get("map", ""))
        self._seed = bytes.fromhex(game["seed"] or "")
        self._earlier = range(game["first"], first_held)  # its entries that another part holds
        self._latest: int | None = None
        self._result = game.get("result")
        self._seats = SeatChecks(not self._earlier, in_terminal)

    def check(self, entry: Entry) -> None:
        match event := entry.event:
            case Dealt():
                self._check_deal(event)
            case Moved() | Invaded() | SeatChanged():
                before = self._earlier if self._latest is None else [self._latest]
                require(event.follows in before, "does not follow the move before it")
                if isinstance(event, SeatChanged):
                    self._check_change(event)
                else:
                    self._check_move(event)
                self._seats.check(event, entry.player)
            case _:  # earlier releases threw these from the game's seed
                require(isinstance(event, Threw | Tossed), "is not something that a board allows")
                return
        self._latest = entry.number

    def check_result(self) -> None:
        """Call this after the game's last entry."""
        if self.position and self._result:
            require(self._result == result_of(self.position), "has another result than its moves")

    def _check_change(self, event: SeatChanged) -> None:
        if isinstance(event.change, Vote) and (side := event.change.motion.side) is not None:
            own = self._options.teams and side == self._options.side_of(event.seat)
            require(bool(own), "is a vote to concede for a team that is not the voter's")
        if position := self.position:
            in_play = position.winner is None and event.seat in position.playing
            require(in_play, "is about a seat that is not in the game")
            timed_out = event.change in (Change.MISSED, Change.OVERRAN)
            require(not timed_out or event.seat == position.turn.seat, "calls time out of turn")

    def _check_deal(self, event: Dealt) -> None:
        require(self._latest is None, "deals a game that has begun")
        require(event.line == self._rules, "has other options than its game")
        require(FEWEST_SEATS <= event.seats <= MOST_SEATS, "has too few seats, or too many")
        if self._seed:
            nonce = event.roll.nonce
            self.position = deal(self._map, event.seats, self._seed, nonce, self._options)

    def _check_move(self, event: Moved | Invaded) -> None:
        attacks = isinstance(event.move, Invade)
        require(attacks == isinstance(event, Invaded), "is an attack with no dice")
        self.moves += 1
        if self.position is None:
            return
        dice = Dice(self._seed, event.roll.nonce) if isinstance(event, Invaded) else None
        try:
            self.position, outcome = apply(self.position, event.move, dice)
        except RiskError as error:
            raise RiskError(f"`{event.move_line}` is not a legal move. {error.cause}") from None
        if isinstance(event, Invaded) and outcome.fight:
            stood = outcome.fight.attack
            require(event.attack == stood, f"attacks with {event.line}, but the board had {stood}")
            for place, seat in enumerate(outcome.fight.defenders):
                self._seats.check_player(seat, event.defender_at(place))
        if isinstance(event, Moved):  # earlier releases did not log what a trade paid
            require(event.paid in ("", payment(outcome.exchange)), "logs another set's worth")

"""One board game's entries, in order, each against the position that its seed and moves give."""

from bot.log.audit.faults import require
from bot.log.audit.records import GameRecord
from bot.log.entries import Entry
from bot.log.events import Dealt, Invaded, Moved, Threw, Tossed
from engine import Dice, RiskError
from engine.board import (
    CLASSIC_MAP,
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

    def __init__(self, game: GameRecord, first_held: int) -> None:
        self.moves = 0
        self.position: Position | None = None
        self._rules, self._options = game["rules"], read_options(game["rules"])
        self._seed = bytes.fromhex(game["seed"] or "")
        self._earlier = range(game["first"], first_held)  # its entries that another part holds
        self._latest: int | None = None

    def check(self, entry: Entry) -> None:
        match event := entry.event:
            case Dealt():
                self._check_deal(event)
            case Moved() | Invaded():
                self._check_move(event)
            case _:
                require(isinstance(event, Threw | Tossed), "is not something that a board allows")
                return
        self._latest = entry.number

    def _check_deal(self, event: Dealt) -> None:
        require(self._latest is None, "deals a game that has begun")
        require(event.line == self._rules, "has other options than its game")
        require(FEWEST_SEATS <= event.seats <= MOST_SEATS, "has too few seats, or too many")
        if self._seed:
            nonce = event.roll.nonce
            self.position = deal(CLASSIC_MAP, event.seats, self._seed, nonce, self._options)

    def _check_move(self, event: Moved | Invaded) -> None:
        before = self._earlier if self._latest is None else [self._latest]
        require(event.follows in before, "does not follow the move before it")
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

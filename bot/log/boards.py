"""A board game is its deal and its moves. Here they become the board that players see."""

from collections import OrderedDict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.log.entries import Game
from bot.log.events import NOBODY, seats_dealt
from bot.messages import Channel, Player
from engine import Dice
from engine.board import CLASSIC_MAP, Move, Outcome, Position, apply, deal, read_move

_MINUTE = 60_000


class Logged(NamedTuple):
    """As much of an entry as it takes to play it again."""

    number: int
    time: int
    move: str
    nonce: int | None


@dataclass(frozen=True, slots=True)
class Progress:
    """What a game's entries come to, as far as one of them. It names nobody."""

    number: int  # that entry's
    position: Position
    turn_began: int
    handover: Move | None  # the move that ended the turn before, or the game
    armies_by_turn: tuple[tuple[int, ...], ...]  # each seat's, at the deal and after every turn

    def after(self, logged: Logged, game: Game) -> tuple["Progress", Outcome]:
        move = read_move(logged.move)
        dice = None if logged.nonce is None else Dice(game.seed, logged.nonce)
        position, outcome = apply(self.position, move, dice)
        if outcome.started is None and outcome.winner is None:
            return replace(self, number=logged.number, position=position), outcome
        history = (*self.armies_by_turn, _armies(position))
        return Progress(logged.number, position, logged.time, move, history), outcome

    @property
    def turns_finished(self) -> int:
        return len(self.armies_by_turn) - 1


def replayed(
    game: Game, progress: Progress | None, entries: Iterable[Logged], turns: int | None = None
) -> Progress | None:
    """Go on through these entries, or until so many turns are over. The first of all deals."""
    for logged in entries:
        if progress is None:
            progress = _dealt(game, logged)
        elif progress.turns_finished == turns:
            break
        else:
            progress, _ = progress.after(logged, game)
    return progress


def _dealt(game: Game, logged: Logged) -> Progress:
    assert game.options
    seats = seats_dealt(logged.move)
    position = deal(CLASSIC_MAP, seats, game.seed, logged.nonce or 0, game.options)
    return Progress(logged.number, position, logged.time, None, (_armies(position),))


def _armies(position: Position) -> tuple[int, ...]:
    return tuple(map(position.total_armies, range(len(position.seats))))


@dataclass(frozen=True)
class Board:
    """A channel's board game, with who sits where. Its position holds every hand."""

    place: Channel
    game: Game
    players: tuple[Player, ...]  # by seat
    progress: Progress

    @property
    def position(self) -> Position:
        return self.progress.position

    @property
    def names(self) -> list[str]:
        """By seat, as plain text. A forgotten player's is empty."""
        return [player.name for player in self.players]

    @property
    def at_one_screen(self) -> bool:
        """In the terminal, which is passed round a table."""
        return not self.place.server

    @property
    def in_play(self) -> bool:
        return self.game.ended is None and self.position.winner is None

    @property
    def untold(self) -> bool:
        """The turn began, or the game was won, without a message in the channel."""
        silent = self.position.winner is not None or self.game.untold == self.position.turn.number
        return silent and self.game.ended is None

    @property
    def deadline(self) -> int:
        """When the player whose turn it is may be skipped."""
        began = max(self.progress.turn_began, self.game.told)
        return began + self.position.options.turn_minutes * _MINUTE

    def player(self, seat: int | None) -> Player:
        return NOBODY if seat is None else self.players[seat]

    def seat_of(self, player: Player) -> int | None:
        """The seat that a player's commands are for. At one screen, that whose turn it is."""
        if self.at_one_screen:
            return self.position.turn.seat
        keys = [seated.key for seated in self.players]
        return keys.index(player.key) if player.key in keys else None


class Positions:
    """The latest progress of the games played most lately. Losing it costs only time."""

    MOST_GAMES = 500

    def __init__(self) -> None:
        # With the seed in the key, another database's game of the same id is never mistaken for it.
        self._kept: OrderedDict[tuple[int, bytes], Progress] = OrderedDict()

    def of(self, game: Game) -> Progress | None:
        return self._kept.get((game.id, game.seed))

    def keep(self, game: Game, progress: Progress) -> None:
        key = game.id, game.seed
        self._kept[key] = max(self._kept.pop(key, progress), progress, key=lambda p: p.number)
        if len(self._kept) > self.MOST_GAMES:
            self._kept.popitem(last=False)

    def clear(self) -> None:
        self._kept.clear()

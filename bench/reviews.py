"""The game review: that fair dice average nothing, and what a long game costs."""

import tracemalloc
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice, takewhile
from pathlib import Path

import numpy as np

from bench import duration, row
from bench.speed import compiled, timed
from bot.log.entries import Game
from bot.log.progress import Logged
from bot.log.reviews import reviewed_through
from bot.messages import Channel, Player
from engine.board import Done, Invade, Move, Options, Phase, Position, attacks
from engine.players import computer
from engine.players.review import Review, review_from
from tests.scripted import Played, game, next_move, seed_of

GAMES = 400
LONG_GAME = 4, 0, Options(fixed=True)  # its seats, its number and its options
KINDS = Options(), Options(missions=True), Options(capitals=True), Options(rounds=10)


def between_computers(seats: int, number: int, options: Options) -> Iterator[Played]:
    """A stand-off is cut short, which leaves every battle as fair as it was."""
    easy = computer("easy")
    return islice(game(seats, number, options, lambda at: easy(at.seen_by(at.turn.seat))), 1000)


def review_of(played: list[Played]) -> Review:
    return review_from(played[0].before).continued((each.after, each.outcome) for each in played)


def fairness() -> None:
    """Seats' shares sum to nothing whatever the bias, so the attacker's own is the sharper test."""
    first, own = [], []
    for number in range(GAMES):
        played = list(between_computers(3 + number % 4, number, KINDS[number // 4 % len(KINDS)]))
        review = review_of(played)
        first.append(review.dice[review.turns[0].seat])
        own.append(sum(turn.dice[turn.seat] for turn in review.turns))
    for name, shares in ("the first player's", first), ("the attackers' own, summed", own):
        mean, spread = 100 * np.mean(shares), 100 * np.std(shares, ddof=1)
        error = f"{mean:+.2f} ± {spread / GAMES**0.5:.2f} points"
        row(f"the dice's share over {GAMES} games: {name}", error, f"one game: ± {spread:.0f}")


def endless(position: Position) -> Move:
    """Make every attack with the larger army, but spare whoever is down to five territories."""
    if position.turn.phase is Phase.PLACE:
        return next_move(position)
    for move in attacks(position):
        (target,), armies = move.targets, position.armies
        spared = len(position.territories(position.owners[target])) <= 5
        if armies[move.source] > armies[target] + 1 and not spared:
            return move
    return Done(position.turn.seat)


def as_logged(played: Iterable[Played]) -> list[Logged]:
    moves = [
        Logged(nonce + 1, 0, str(each.move), nonce if isinstance(each.move, Invade) else None)
        for nonce, each in enumerate(played, 1)
    ]
    return [Logged(1, 0, f"deal {LONG_GAME[0]} seats", 0), *moves]


def from_the_log(entries: list[Logged]) -> Review:
    """Review the long game as the bot does, playing it again fifty moves at a time."""
    _, number, options = LONG_GAME
    stored = Game(1, Channel(0, 0), "", str(options), Player(""), seed_of(number), 0, 1, None, None)
    done = None
    for start in range(0, len(entries), 50):
        done = reviewed_through(stored, done, entries[start : start + 50])
    return done.review


async def reviews(folder: Path) -> None:
    baseline = timed(partial(compiled(folder), 10_000), 5)
    turns = takewhile(lambda each: each.before.turn.number <= 100, game(*LONG_GAME, endless))
    entries = as_logged(turns)
    taken = timed(partial(from_the_log, entries), 3)
    verdict = f"{taken / baseline:.1f}× C's {duration(baseline)}; the target is at most 10"
    row(f"100 turns, {len(entries):,} moves", duration(taken), verdict)

    entries = as_logged(islice(game(*LONG_GAME, endless), 10_000))
    taken = timed(partial(from_the_log, entries), 1)
    tracemalloc.start()
    review = from_the_log(entries)
    peak = f"{tracemalloc.get_traced_memory()[1] / 1e6:.1f} MB at the peak"
    tracemalloc.stop()
    row(f"{len(review.turns):,} turns, 10,000 moves", duration(taken), peak)
    fairness()

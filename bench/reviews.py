"""The game review: that fair dice average nothing, that blunders are found, and what it costs."""

import tracemalloc
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bench import duration, row
from bench.blunders import BLUNDERS, Blunderers
from bench.speed import compiled, timed
from bot.log.boards import Sitting
from bot.log.entries import ChosenMap, Game
from bot.log.progress import Logged
from bot.log.reviews import Reviewed, reviewed_through, with_one_more_judged
from bot.messages import Channel, Player
from engine import Dice
from engine.board import Done, Invade, Move, Options, Phase, Position, apply, attacks, deal
from engine.players import Strategy, computer
from engine.players.review import Review, review_from
from tests.scripted import Played, game, next_move, seed_of
from train.games import map_named

GAMES = 400
KINDS = Options(), Options(missions=True), Options(capitals=True), Options(rounds=10)
BLUNDER_GAMES = range(100, 118)  # the review was developed on the games from 0 to 5
BLUNDER_KINDS = [
    (4, Options(), "classic"),
    (4, Options(fixed=True), "classic"),
    (3, Options(), "europe"),
    (5, Options(missions=True), "classic"),
    (4, Options(teams="2v2"), "classic"),
    (4, Options(capitals=True), "world 7 48"),
]


class Setup(NamedTuple):
    number: int  # of its seed
    seats: int
    options: Options
    map: str


class Trial(NamedTuple):
    setup: Setup
    entries: list[Logged]
    planted: dict[str, tuple[int, int]]  # each kind of blunder's seat and turn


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


def logged(setup: Setup, player: Strategy, turns: int) -> list[Logged]:
    """A game's entries, as far as so many turns or 10,000 moves."""
    seed = seed_of(setup.number)
    position = deal(map_named(setup.map), setup.seats, seed, 0, setup.options)
    entries = [Logged(1, 0, f"deal {setup.seats} seats", 0)]
    while position.winner is None and position.turn.number <= turns and len(entries) <= 10_000:
        move, nonce = player(position), len(entries)
        position, _ = apply(position, move, Dice(seed, nonce))
        entries.append(Logged(nonce + 1, 0, str(move), nonce if isinstance(move, Invade) else None))
    return entries


def from_the_log(setup: Setup, entries: list[Logged]) -> Reviewed:
    """Review a game as the bot does, fifty moves at a time, with a person in every seat."""
    rules, seed, text = (
        str(setup.options),
        seed_of(setup.number),
        ChosenMap(map_named(setup.map)).text,
    )
    stored = Game(1, Channel(0, 0), "", rules, Player(""), seed, 0, 1, None, None, map_text=text)
    sittings = [Sitting(seat, Player(str(seat))) for seat in range(setup.seats)]
    done = None
    for start in range(0, len(entries), 50):
        done = reviewed_through(stored, sittings, done, entries[start : start + 50])
    while done.unjudged:
        done = with_one_more_judged(done)
    return done


def with_blunders(number: int) -> Trial:
    """The first 60 turns of a game between `hard` computers."""
    setup = Setup(number, *BLUNDER_KINDS[number % len(BLUNDER_KINDS)])
    players = Blunderers([computer("hard") for _ in range(setup.seats)])
    entries = logged(setup, players, turns=60)
    return Trial(setup, entries, {kind.__name__: at for kind, at in players.planted.items()})


def detection(trials: Iterable[Trial]) -> None:
    """A false alarm is a mistake in a turn that `hard` played undisturbed."""
    planted, found, alarms, turns = Counter(), Counter(), 0, 0
    for trial in trials:
        done = from_the_log(trial.setup, trial.entries)
        told = {(seat, each.decision.turn) for seat, own in done.mistakes.items() for each in own}
        planted.update(list(trial.planted))
        found.update(kind for kind, at in trial.planted.items() if at in told)
        alarms += len(told - set(trial.planted.values()))
        turns += len(done.review.turns) - len(trial.planted)
    for kind in (each.__name__ for each in BLUNDERS):
        row(f"blunders found: {kind.replace('_', ' ')}", f"{found[kind]} of {planted[kind]}", "")
    share = f"{found.total() / planted.total():.0%}; the target is at least 80%"
    row("blunders found", f"{found.total()} of {planted.total()}", share)
    row("false alarms", f"{alarms} in {turns:,} turns", "")


def costs(baseline: float) -> None:
    """A game of 100 turns is to take at most 20 C."""
    fixed = Options(fixed=True)
    for setup, turns in (
        (Setup(0, 4, fixed, "classic"), 100),
        (Setup(0, 6, fixed, "classic"), 100),
        (Setup(0, 6, Options(fixed=True, missions=True), "classic"), 100),
        (Setup(0, 4, fixed, "world 1 255"), 100),
        (Setup(0, 4, fixed, "classic"), 10_000),
    ):
        entries = logged(setup, endless, turns)
        taken = timed(partial(from_the_log, setup, entries), 1)
        tracemalloc.start()
        done = from_the_log(setup, entries)
        peak = f"{tracemalloc.get_traced_memory()[1] / 1e6:.1f} MB at the peak"
        tracemalloc.stop()
        size = f"{len(done.review.turns):,} turns, {len(entries) - 1:,} moves"
        row(
            f"{setup.seats} people on {setup.map}, `{setup.options}`: {size}",
            duration(taken),
            f"{taken / baseline:.1f} C, {peak}",
        )


async def reviews(folder: Path) -> None:
    costs(timed(partial(compiled(folder), 10_000), 5))
    detection(map(with_blunders, BLUNDER_GAMES))
    fairness()

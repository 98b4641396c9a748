"""Many games at once. turns.c proposes a dozen ways to play each turn, and the weights choose."""

import ctypes
import subprocess
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from engine.board import MOST_SEATS, Position
from engine.board.dealing import STARTING_ARMIES
from engine.board.missions import FALLBACK
from engine.odds import round_odds
from engine.players.boards import NEW_TURN, NOBODY, BoardBatch, Setting, setting_of
from engine.players.features import features
from engine.players.layout import Floats
from engine.players.survey import Survey
from engine.players.value import Weights, chances_from, fitted_strengths, inputs_of

Games = NDArray[np.void]

GAME = np.dtype(
    [
        ("owners", "i4", 42),
        ("armies", "i4", 42),
        ("cards", "i4", (MOST_SEATS, 4)),
        ("sets_traded", "i4"),
        ("winner", "i4"),
    ]
)
_NUMBERS = "defence_dice fixed adjacent seats mover territories armies_each victim"
TABLE = np.dtype(
    [
        ("borders", "u8", 42),
        ("continents", "u8", 6),
        ("ways", "u8", 10),
        ("throws", "f8", (4, 4, 4)),
        ("price", "f8"),
        ("bonuses", "i4", 6),
        *((name, "i4") for name in _NUMBERS.split()),
    ]
)

PASS, CARD, CONTINENT, BREAK, KILL, RAMPAGE, GOAL = range(7)
# The plans that are tried for each turn: an aim, and a variant of it.
PLANS = np.array(
    [
        *[(PASS, 0), (CARD, 0), (CARD, 0), (CARD, 1), (CONTINENT, 0), (CONTINENT, 1), (BREAK, 0)],
        *[(KILL, 0), (KILL, 1), (RAMPAGE, 0), (RAMPAGE, 1), (GOAL, 0), (GOAL, 1)],
    ]
)
_TRIES = np.where(np.isin(PLANS[:, 0], (KILL, GOAL)), 3, 1)  # with different dice


def compile_turns(folder: Path) -> Path:
    source, library = Path(__file__).with_name("turns.c"), folder / "turns.so"
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", source, "-o", library, "-lm"], check=True)
    return library


class Simulator:
    """Games that share a first position's options, order of play, missions and capitals."""

    def __init__(
        self, library: Path, first: Position, count: int, rng: np.random.Generator
    ) -> None:
        self._play_turns = ctypes.CDLL(str(library)).play_turns
        self._rng = rng
        self._table = _table(first)
        self.position = first  # only its seat to move and its round are kept up to date
        self.games = _deals(first, count, rng)

    def live(self) -> NDArray[np.intp]:
        """The games in which the seat to move has a turn to play."""
        present = (self.games["owners"] == self.position.turn.seat).any(1)
        return np.flatnonzero(present & (self.games["winner"] < 0))

    def inputs(self, rows: NDArray[np.intp], names: tuple[str, ...], viewer: int | None) -> Floats:
        """[game, seat, feature] as the turn begins."""
        inputs = np.zeros((len(rows), MOST_SEATS, len(names)), np.float16)
        for part, survey in self._surveys(self.games[rows], False, viewer):
            found = inputs_of(survey, features(survey), names)
            inputs[np.ix_(part, survey.setting.seats)] = found.T
        return inputs

    def play(self, rows: NDArray[np.intp], weights: Weights, leanings: Floats) -> None:
        """Play each game's best plan. `leanings` [game, plan] is added to the plans' log odds."""
        seat, count = self.position.turn.seat, len(rows)
        plans = self._rng.integers(2**63, size=(count, len(PLANS), 4), dtype=np.uint64)
        plans[:, :, :2] = PLANS
        tried = np.repeat(plans, _TRIES, axis=1)
        # The plans of one game meet the same dice, so that luck does not choose among them.
        nth = np.concatenate([np.arange(tries) for tries in _TRIES])
        tried[:, :, 3] = self._rng.integers(2**63, size=(count, 3), dtype=np.uint64)[:, nth]
        trials = np.repeat(self.games[rows], len(nth))
        possible = self._played(trials, tried)

        values = np.where(possible, 1.0, np.nan)
        open_ = np.flatnonzero(possible & (trials["winner"] < 0))
        for part, survey in self._surveys(trials[open_], True, seat):
            strengths = fitted_strengths(survey, features(survey), weights)
            values[open_[part]] = chances_from(strengths)[-1]
        means = (
            np.add.reduceat(values.reshape(count, -1), _TRIES.cumsum() - _TRIES, axis=1) / _TRIES
        )
        log_odds = np.log((means + 1e-12) / (1 + 1e-12 - means))
        chosen = np.nanargmax(log_odds + leanings, axis=1)
        games = self.games[rows]
        self._played(games, plans[np.arange(count), chosen])
        self.games[rows] = games

    def next_turn(self) -> None:
        """Pass the turn on, and end the games if that was the last of a round limit."""
        position, order = self.position, self.position.order
        if position.last_of_round and position.round == position.options.rounds:
            held = self.games["owners"][:, :, None] == order
            totals = (held * (self.games["armies"][:, :, None] + 0.01)).sum(1)
            winners = self.games["winner"]
            winners[:] = np.where(winners < 0, np.take(order, totals.argmax(1)), winners)
        seat = order[(order.index(position.turn.seat) + 1) % len(order)]
        turn, round_ = replace(position.turn, seat=seat), position.round + position.last_of_round
        self.position = replace(position, turn=turn, round=round_)

    def _played(self, games: Games, plans: NDArray[np.uint64]) -> NDArray[np.bool_]:
        seat, table = self.position.turn.seat, self._table
        setting, mission = setting_of(self.position, True, seat), self.position.seats[seat].mission
        ways = setting.goal.winning_lands(len(setting.seats) - 1, setting.layout)
        table["mover"], table["ways"] = seat, [*map(_bits, ways), *[0] * (10 - len(ways))]
        if mission:
            table["territories"], table["armies_each"] = mission.territories, mission.armies_each
            table["victim"] = -1 if mission.put_out is None else mission.put_out
        possible = np.zeros(len(games), np.bool_)
        self._play_turns(table.ctypes, len(games), games.ctypes, plans.ctypes, possible.ctypes)
        return possible

    def _surveys(
        self, games: Games, ending: bool, viewer: int | None
    ) -> Iterator[tuple[NDArray[np.intp], Survey]]:
        """The games in batches. Those in which the viewer's target is out are a batch apart."""
        setting = setting_of(self.position, ending, viewer)
        parts = {setting: np.arange(len(games))}
        if setting.goal.known and (victim := setting.goal.known[1].put_out) is not None:
            hunting = (games["owners"] == setting.seats[victim]).any(1)
            goal = replace(setting.goal, known=(setting.goal.known[0], FALLBACK))
            parts = {
                setting: np.flatnonzero(hunting),
                replace(setting, goal=goal): np.flatnonzero(~hunting),
            }
        for each, rows in parts.items():
            for start in range(0, len(rows), 400):
                part = rows[start : start + 400]
                yield part, Survey(_boards(games[part], each))


def _boards(games: Games, setting: Setting) -> BoardBatch:
    players = np.full(NOBODY + 1, NOBODY, np.uint8)
    players[list(setting.seats)] = range(len(setting.seats))
    return BoardBatch(
        setting,
        players[games["owners"]].T.copy(),
        np.ascontiguousarray(games["armies"].T, np.float32),
        np.ascontiguousarray(games["cards"].sum(2).T[list(setting.seats)], np.float32),
        games["sets_traded"].astype(np.float32),
        np.full(len(games), NEW_TURN, np.float32),
    )


def _deals(first: Position, count: int, rng: np.random.Generator) -> Games:
    """Deals like the engine's, but with the same capitals in each."""
    sides = [*reversed(first.order), *[NOBODY] * (len(first.order) == 2)]
    names = first.map.territories
    capitals = [names.index(first.capitals[seat]) for seat in sides[: len(first.capitals)]]
    others = [land for land in range(len(names)) if land not in capitals]
    games = np.zeros(count, GAME)
    games["winner"] = -1
    for game in games:
        lands = np.array([*capitals, *rng.permutation(others)])
        for place, side in enumerate(sides):
            held = lands[place :: len(sides)]
            spare = STARTING_ARMIES[len(first.order)] - len(held)
            game["owners"][held] = side
            game["armies"][held] = 1 + rng.multinomial(spare, [1 / len(held)] * len(held))
    return games


def _table(first: Position) -> NDArray[np.void]:
    setting, options, table = setting_of(first), first.options, np.zeros(1, TABLE)
    table["borders"] = [*map(_bits, setting.layout.neighbours)]
    table["continents"] = [*map(_bits, setting.layout.continents)]
    table["bonuses"], table["price"] = setting.layout.bonuses, setting.battles.price
    table["fixed"], table["adjacent"] = options.fixed, options.adjacent
    table["defence_dice"], table["seats"] = options.rules.defence_dice, len(first.seats)
    table["armies_each"], table["victim"], table["throws"] = 1, -1, 1
    for ours, theirs in np.ndindex(3, 3):
        chances = np.cumsum(round_odds(ours + 1, theirs + 1))
        table["throws"][0, ours + 1, theirs + 1, : len(chances)] = chances
    return table


def _bits(lands: Iterable[int]) -> int:
    return sum(1 << land for land in set(lands))

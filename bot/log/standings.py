"""What a stretch of the log adds up to: each player's luck, and a game's highlights.

The log is read a few hundred rows at a time, and only each player's totals are kept.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import ceil

from bot.log.entries import Entry
from bot.log.store import Store
from bot.log.store.figures import Part, Span
from bot.messages import Channel, Player, alias
from engine.luck import Luck

_STEPS = 40  # of a course
_NO_LUCK = Luck()

RunningLuck = dict[int, float]  # running luck, by entry number


@dataclass(slots=True)
class PlayerLuck:
    player: Player
    attacking: Luck = _NO_LUCK
    defending: Luck = _NO_LUCK
    plain: Luck = _NO_LUCK  # only faces

    @property
    def luck(self) -> Luck:
        return self.attacking + self.defending + self.plain

    @property
    def armies(self) -> float:
        return self.attacking.armies + self.defending.armies

    @property
    def rounds(self) -> int:
        return self.attacking.rounds + self.defending.rounds

    def add(self, part: Part, luck: Luck) -> None:
        match part:
            case Part.ATTACKING:
                self.attacking += luck
            case Part.DEFENDING:
                self.defending += luck
            case Part.PLAIN:
                self.plain += luck


@dataclass(frozen=True)
class Highlights:
    rolls: int
    biggest: tuple[Entry, int] | None  # with the armies that fell in its fight
    upset: tuple[Entry, float] | None  # with the chance of its ending
    luckiest: PlayerLuck | None
    voids: int = 0


async def standings(
    store: Store, place: Channel, span: Span, newcomer: Player | None = None
) -> list[PlayerLuck]:
    """Everybody who attacked or defended in these entries, the busiest first.

    A `newcomer` has made no entry, so the log does not know yet that their @name is theirs.
    """
    found: dict[str, PlayerLuck] = {}
    same = dict.fromkeys(_keys_of(newcomer), newcomer) if newcomer else {}
    async for stretch in store.figures.stretches(place, span):
        for named, part, luck in await store.figures.fortunes(place, stretch):
            player = same.get(named.key, named)
            found.setdefault(player.key, PlayerLuck(player)).add(part, luck)
    fighters = (standing for standing in found.values() if standing.rounds)
    return sorted(fighters, key=lambda standing: -standing.rounds)


async def courses(
    store: Store,
    place: Channel,
    span: Span,
    players: Sequence[Player],
    newcomer: Player | None = None,
) -> list[RunningLuck]:
    """How each of these few players' luck has run."""
    width = ceil((span.last + 1 - span.first) / _STEPS)
    ends = [*range(span.first + width - 1, span.last, width), span.last]
    swings = {player: [0.0] * len(ends) for player in players}
    by_key = {
        key: swings[player]
        for player in players
        for key in (_keys_of(player) if player == newcomer else [player.key])
    }
    async for stretch in store.figures.stretches(place, span):
        for key, step, luck in await store.figures.swings(
            place, stretch, by_key, span.first, width
        ):
            by_key[key][step] += luck
    return [dict(zip(ends, accumulate(swings[player]), strict=True)) for player in players]


async def highlights(store: Store, place: Channel, span: Span) -> Highlights:
    figures = store.figures
    rolls = voids = 0
    upsets: list[tuple[float, int]] = []
    fallen: Counter[int] = Counter()  # in each round-by-round battle, and each stretch's biggest
    async for stretch in figures.stretches(place, span):
        counts = await figures.counts(place, stretch)
        rolls, voids = rolls + counts.rolls, voids + counts.voids
        upsets += await figures.upsets(place, stretch)
        fights = await figures.fallen(place, stretch)
        most = max(fights, key=lambda fight: fight.armies, default=None)
        fallen.update({f.number: f.armies for f in fights if f.by_rounds or f is most})

    biggest = upset = None
    if fallen:
        number = min(fallen, key=lambda number: (-fallen[number], number))
        if entry := await store.entries.numbered(place, number):
            biggest = entry, fallen[number]
    if upsets:
        chance, number = min(upsets)
        if entry := await store.entries.numbered(place, number):
            upset = entry, chance
    players = await standings(store, place, span)
    luckiest = max(players, key=lambda standing: standing.armies, default=None)
    return Highlights(rolls, biggest, upset, luckiest, voids)


def _keys_of(newcomer: Player) -> list[str]:
    return [newcomer.key, alias(newcomer.name)]

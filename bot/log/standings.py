"""What a stretch of the log adds up to: each player's luck, and a game's highlights."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

from bot.log.entries import Entry
from bot.log.store import Store
from bot.messages import Place, Player
from engine.luck import Luck

_STRETCHES = 40  # the chart's steps; also keeps each query short, so that rolls get their turn


@dataclass
class Standing:
    player: Player = field(default=Player(""))
    attacking: Luck = field(default=Luck())
    defending: Luck = field(default=Luck())
    course: dict[int, float] = field(default_factory=dict)  # running luck, by entry number

    @property
    def luck(self) -> Luck:
        return self.attacking + self.defending


@dataclass(frozen=True)
class Highlights:
    rolls: int
    biggest: tuple[Entry, int] | None  # with the armies that fell in its fight
    upset: tuple[Entry, float] | None  # with the chance of its ending
    luckiest: Standing | None
    voids: int = 0


async def standings(store: Store, place: Place, first: int, last: int) -> list[Standing]:
    """Everybody who rolled or defended in these entries, the busiest first."""
    found: defaultdict[str, Standing] = defaultdict(Standing)
    count = last + 1 - first
    cuts = sorted({first + count * step // _STRETCHES for step in range(_STRETCHES + 1)})
    for start, stop in pairwise(cuts):
        for player, attacking, luck in await store.figures.fortunes(place, start, stop - 1):
            standing = found[player.key]
            if attacking or not standing.player.key:  # only an attacker's entry holds a name
                standing.player = player
            if attacking:
                standing.attacking += luck
            else:
                standing.defending += luck
        for standing in found.values():
            standing.course[stop - 1] = standing.attacking.armies + standing.defending.armies
    return sorted(found.values(), key=lambda standing: -standing.luck.rounds)


async def highlights(store: Store, place: Place, first: int, last: int) -> Highlights:
    biggest = await store.figures.biggest(place, first, last)
    upset = await store.figures.upset(place, first, last)
    battle = biggest and await store.entries.numbered(place, biggest[0])
    surprise = upset and await store.entries.numbered(place, upset[0])
    players = await standings(store, place, first, last)
    return Highlights(
        await store.figures.rolls(place, first, last),
        (battle, biggest[1]) if battle and biggest else None,
        (surprise, upset[1]) if surprise and upset else None,
        max(players, key=lambda standing: standing.luck.armies, default=None),
        await store.figures.voids(place, first, last),
    )

"""Sums over a stretch of entries: luck, and a game's highlights. What was voided is left out."""

from typing import NamedTuple

from bot.log.store.queries import HERE, Queries
from bot.messages import Place, Player
from engine.luck import Luck

_COUNTED = f"""FROM entries WHERE {HERE} AND number BETWEEN :first AND :last AND rounds
    AND coalesce(battle, number) NOT IN
        (SELECT voids FROM entries INDEXED BY one_void WHERE {HERE} AND voids IS NOT NULL)"""

# The + keeps SQLite to the stretch of entries, and off the indexes of players.
_FORTUNES = f"""
    SELECT player, max(player_name), true, sum(rounds), sum(luck), sum(variance),
        sum(a1), sum(a2), sum(a3), sum(a4), sum(a5), sum(a6)
    {_COUNTED} AND player != '' GROUP BY +player
    UNION ALL
    SELECT defender, '', false, sum(rounds), -sum(luck), sum(variance),
        sum(d1), sum(d2), sum(d3), sum(d4), sum(d5), sum(d6)
    {_COUNTED} AND defender != '' GROUP BY +defender"""

_BIGGEST = f"""SELECT coalesce(battle, number), sum(attacker_losses + defender_losses)
    {_COUNTED} AND kind != 'roll' GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 1"""
_UPSET = f"SELECT number, chance {_COUNTED} AND chance < 0.5 ORDER BY 2 LIMIT 1"


class Fortune(NamedTuple):
    """A player's luck over a stretch of entries, on one side of the fights."""

    player: Player
    attacking: bool
    luck: Luck


class Figures(Queries):
    async def fortunes(self, place: Place, first: int, last: int) -> list[Fortune]:
        rows = await self._rows(place, _FORTUNES, first=first, last=last)
        return [
            Fortune(Player(key, name), bool(attacking), Luck(rounds, luck, variance, tuple(faces)))
            for key, name, attacking, rounds, luck, variance, *faces in rows
        ]

    async def rolls(self, place: Place, first: int, last: int) -> int:
        ((count,),) = await self._rows(place, f"SELECT count(*) {_COUNTED}", first=first, last=last)
        return int(count)

    async def voids(self, place: Place, first: int, last: int) -> int:
        """How many of these entries have been struck out, by a void of any time."""
        sql = f"""SELECT count(*) FROM entries INDEXED BY one_void
            WHERE {HERE} AND voids BETWEEN :first AND :last"""
        ((count,),) = await self._rows(place, sql, first=first, last=last)
        return int(count)

    async def biggest(self, place: Place, first: int, last: int) -> tuple[int, int] | None:
        """The entry of the fight in which most armies fell, and how many."""
        rows = await self._rows(place, _BIGGEST, first=first, last=last)
        return (rows[0][0], rows[0][1]) if rows else None

    async def upset(self, place: Place, first: int, last: int) -> tuple[int, float] | None:
        """The entry with the least likely ending, and its chance."""
        rows = await self._rows(place, _UPSET, first=first, last=last)
        return (rows[0][0], rows[0][1]) if rows else None

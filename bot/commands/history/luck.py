"""`/luck`: each player's dice against the exact expectation."""

import re
from collections import defaultdict
from dataclasses import asdict, dataclass, field
from itertools import pairwise

from bot.log.store import Store
from bot.messages import Place, Player, Reply, Request
from bot.pipeline.context import player_key, share
from bot.pipeline.work import begin
from bot.views import charts
from bot.views.formatting import counted, dotted, number, percent, table
from bot.views.markup import quote, who
from engine import RiskError
from engine.luck import Luck
from engine.scanning import fold

MOST_PLAYERS = 6  # a Risk board's worth
UNUSUAL = 0.05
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


async def standings(store: Store, place: Place, first: int, last: int) -> list[Standing]:
    """Everybody who rolled or defended in these entries, the busiest first."""
    found: defaultdict[str, Standing] = defaultdict(Standing)
    cuts = sorted(
        {first + (last + 1 - first) * step // _STRETCHES for step in range(_STRETCHES + 1)}
    )
    for start, stop in pairwise(cuts):
        for player, attacking, luck in await store.fortunes(place, start, stop - 1):
            standing = found[player.key]
            if attacking:
                standing.player, standing.attacking = player, standing.attacking + luck
            else:
                standing.player = standing.player if standing.player.key else player
                standing.defending += luck
        for standing in found.values():
            standing.course[stop - 1] = standing.attacking.armies + standing.defending.armies
    return sorted(found.values(), key=lambda standing: -standing.luck.rounds)


async def luck(request: Request, store: Store) -> Reply:
    mention = fold(request.line)
    if not re.fullmatch(r"(?i)|me|<@!?\d{1,20}>|@.{1,32}", mention):
        raise RiskError("Name one player, or nobody.", "@Ann")
    game = await store.running_game(request.place)
    first, last = game.first if game else 1, await store.last_number(request.place)
    await begin(request, 1 + min(9, (last - first + 1) // 10_000))
    players = await standings(store, request.place, first, last)
    if mention:
        key = await player_key(request, store, mention.lower())
        players = [standing for standing in players if standing.player.key == key]
    scope = (quote(game.name) or "this game") if game else "this channel"
    if not players:
        return Reply(f"No rolls to judge in {scope} yet.")

    shown = sorted(players[:MOST_PLAYERS], key=lambda standing: -standing.luck.armies)
    body = [line for standing in shown for line in _lines(standing)]
    if len(players) > len(shown):
        body.append(
            f"And {counted(len(players) - len(shown), 'quieter player')}: ask with `/luck @name`."
        )
    best = f"{who(shown[0].player)}, **{_armies(shown[0].luck)} armies**"
    names = [standing.player.name or standing.player.key for standing in shown]
    return Reply(
        f"Luckiest in {scope}: {best}" if len(shown) > 1 else f"Luck in {scope}: {best}",
        body,
        "Luck is armies killed less armies lost, above what the same rounds give on average. "
        "Name the defender (@player) to count theirs.",
        buttons=share(request, mention),
        chart=charts.running_luck(
            first, [(name, s.course) for name, s in zip(names, shown, strict=True)]
        ),
        data={"players": [_figures(standing) for standing in players]},
    )


def _armies(luck: Luck) -> str:
    return number(luck.armies, 1, "+")


def _lines(standing: Standing) -> list[str]:
    total = standing.luck
    sides = {"Attacking": standing.attacking, "Defending": standing.defending}
    if total.rarity is None:
        verdict = "Too few rolls to call that lucky or not."
    else:
        kind = "lucky" if total.armies > 0 else "unlucky"
        word = f"**Unusually {kind}**" if total.rarity < UNUSUAL else "Ordinary"
        verdict = f"{word}: fair dice stray this far {percent(total.rarity, 0)} of the time."
    if total.evenness is None:
        fairness = "Too few dice to test the faces."
    else:
        word = "**Uneven faces**" if total.evenness < UNUSUAL else "The faces look fair"
        fairness = f"{word}: fair dice are this uneven {percent(total.evenness, 0)} of the time."
    return [
        f"{who(standing.player)} **{_armies(total)}** in {counted(total.rounds, 'round')}",
        dotted(*(f"{name} {_armies(side)}" for name, side in sides.items() if side.rounds)),
        f"{verdict} {fairness}",
        table(("face", *"123456"), ("thrown", *(f"{count:,}" for count in total.faces))),
    ]


def _figures(standing: Standing) -> dict[str, object]:
    return {
        "player": standing.player.key,
        "attacking": asdict(standing.attacking),
        "defending": asdict(standing.defending),
        "rarity": standing.luck.rarity,
        "evenness": standing.luck.evenness,
    }

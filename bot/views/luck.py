"""How the players' luck reads: a line each, or one player's in full."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.log.entries import Game
from bot.log.standings import PlayerLuck, RunningLuck
from bot.messages import Chart, Player, Reply
from bot.views import charts
from bot.views.formatting import counted, dotted, number, table
from bot.views.markup import quote, who
from engine.luck import Luck

MOST_PLAYERS = 6  # a Risk board's worth
# How often one look at fair dice draws each remark, on anybody at all. Uneven faces sound like an
# accusation, and players look many times in a game, so that bar is far higher.
UNUSUAL, UNEVEN = 0.05, 0.0005
_RAREST = 10_000  # the curves behind the tests are not to be trusted further out
_MEANING = "+3 is 3 armies better off than with average dice."
_UNEVEN_MEANS = (
    "Uneven means that some numbers came up far more often than others. "
    "Under 1 honest table in 100 sees that by chance."
)


class _Bars(NamedTuple):
    """How rare a result must be for a remark. The more players are tested, the rarer."""

    armies: float
    faces: float

    @classmethod
    def among(cls, everybody: Sequence[PlayerLuck]) -> "_Bars":
        totals = [standing.luck for standing in everybody]
        return cls(
            UNUSUAL / max(1, sum(total.rarity is not None for total in totals)),
            UNEVEN / max(1, sum(total.evenness is not None for total in totals)),
        )

    def unusual(self, luck: Luck) -> str:
        if luck.rarity is None or luck.rarity >= self.armies:
            return ""
        return f"**Unusually {'lucky' if luck.armies > 0 else 'unlucky'}**"

    def uneven(self, luck: Luck) -> str:
        return "" if luck.evenness is None or luck.evenness >= self.faces else "**Uneven faces**"


def nothing_yet(game: Game | None, player: Player | None) -> Reply:
    whose = f" for {who(player)}" if player else ""
    return Reply(f"No rolls to judge{whose} in {_scope(game)} yet.")


def busiest(players: Sequence[PlayerLuck]) -> list[PlayerLuck]:
    """Those who are shown, from lucky to unlucky. The players come busiest first."""
    return sorted(players[:MOST_PLAYERS], key=lambda standing: -standing.armies)


def ranking(
    players: Sequence[PlayerLuck], everybody: Sequence[PlayerLuck], game: Game | None
) -> Reply:
    shown, bars = busiest(players), _Bars.among(everybody)
    best = f"{who(shown[0].player)}, **{_armies(shown[0].armies)} armies**"
    data = {"players": [_figures(standing) for standing in players]}
    if len(shown) == 1:
        advice = "Name the defender (@player) to count theirs." if len(everybody) == 1 else ""
        footer = f"{_MEANING} {advice}".strip()
        return Reply(f"Luck in {_scope(game)}: {best}", _in_full(shown[0], bars), footer, data=data)

    body = [_in_a_line(standing, bars) for standing in shown]
    if len(players) > len(shown):
        body.append(f"And {counted(len(players) - len(shown), 'quieter player')}.")
    totals = [standing.luck for standing in shown]
    if not any(bars.unusual(total) or bars.uneven(total) for total in totals):
        judged = any(total.rarity is not None for total in totals)
        body.append("All normal for fair dice." if judged else "Too few rolls to judge the dice.")
    if any(map(bars.uneven, totals)):
        body.append(_UNEVEN_MEANS)
    return Reply(
        f"Luckiest in {_scope(game)}: {best}",
        body,
        f"{_MEANING} /luck @name shows a player's dice.",
        data=data,
    )


def chart(shown: Sequence[PlayerLuck], courses: Sequence[RunningLuck], first: int) -> Chart:
    names = [standing.player.name or standing.player.key for standing in shown]
    return charts.running_luck(first, list(zip(names, courses, strict=True)))


def _scope(game: Game | None) -> str:
    return (quote(game.name) or "this game") if game else "this channel"


def _armies(armies: float) -> str:
    return number(armies, 1, "+")


def _in_a_line(standing: PlayerLuck, bars: _Bars) -> str:
    total = standing.luck
    said = f"**{_armies(total.armies)}** {who(standing.player)}, {counted(total.rounds, 'round')}"
    return dotted(said, bars.unusual(total), bars.uneven(total))


def _in_full(standing: PlayerLuck, bars: _Bars) -> list[str]:
    total = standing.luck
    sides = {"Attacking": standing.attacking, "Defending": standing.defending}
    lines = [
        f"{name} {_armies(side.armies)} in {counted(side.rounds, 'round')}"
        for name, side in sides.items()
        if side.rounds
    ]
    lines.append(_on_armies(total, bars))
    if any(total.faces):  # d8s are not counted
        lines.append(_on_faces(total, bars))
        lines.append(table(("face", *"123456"), ("thrown", *(f"{n:,}" for n in total.faces))))
    return lines


def _on_armies(total: Luck, bars: _Bars) -> str:
    if total.rarity is None:
        return "Too few rolls to call that lucky or not."
    how = "lucky" if total.armies > 0 else "unlucky"
    # `rarity` counts both directions, and the sentence only one.
    share = f"1 player in {_one_in(total.rarity / 2)} is this {how}"
    return f"{bars.unusual(total) or 'That is normal'}: {share}."


def _on_faces(total: Luck, bars: _Bars) -> str:
    if total.evenness is None:
        return "Too few dice to test the faces."
    if uneven := bars.uneven(total):
        return f"{uneven}: fair dice do this 1 time in {_one_in(total.evenness)}. {_UNEVEN_MEANS}"
    return "The faces look fair."


def _one_in(chance: float) -> str:
    if chance * _RAREST < 1:
        return f"over {_RAREST:,}"
    return f"{float(f'{1 / chance:.2g}'):,.0f}"


def _figures(standing: PlayerLuck) -> dict[str, object]:
    total = standing.luck
    return {
        "player": standing.player.key,
        "attacking": dict(vars(standing.attacking)),
        "defending": dict(vars(standing.defending)),
        "plain_faces": standing.plain.faces,
        "rarity": total.rarity,
        "evenness": total.evenness,
    }

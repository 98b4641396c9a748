"""How the players' luck reads."""

from collections.abc import Sequence
from dataclasses import asdict

from bot.log.entries import Game
from bot.log.standings import Standing
from bot.messages import Reply
from bot.views import charts
from bot.views.formatting import counted, dotted, number, percent, table
from bot.views.markup import quote, who
from engine.luck import Luck

MOST_PLAYERS = 6  # a Risk board's worth
UNUSUAL = 0.05


def ranking(players: Sequence[Standing], game: Game | None, first: int) -> Reply:
    """The players come busiest first, and their courses start at entry `first`."""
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

"""A server's ladder, a page at a time."""

from collections.abc import Sequence
from dataclasses import asdict
from math import ceil

from bot.log.ladder import LadderRow
from bot.messages import Button, Player, Reply, Show
from bot.views.formatting import counted, dotted, number
from bot.views.markup import quote

PAGE = 10  # players
_LONGEST_NAME = 18


def ladder(standings: Sequence[LadderRow], page: int, asker: Player) -> Reply:
    """A page past the end is the last. The asker's own line is on every page."""
    data = {"ladder": [_figures(each) for each in standings]}
    if not standings:
        nothing = "**The ladder is empty**: no board game has been played to its end here."
        return Reply(nothing, ["`/game start board` or `/game start solo` begins one."], data=data)
    pages = ceil(len(standings) / PAGE)
    page = min(page, pages)
    lines = [
        _line(place + 1, each)
        for place, each in enumerate(standings)
        if place // PAGE == page - 1 or each.player.key == asker.key
    ]
    more = Button("More", "game", f"ladder {page + 1}", Show.PRIVATE)
    return Reply(
        dotted(
            "**The ladder**",
            counted(len(standings), "player"),
            f"page {page:,} of {pages:,}" if pages > 1 else "",
        ),
        lines,
        "Ratings start at 0, and come from games between people, in channels that you can read.",
        buttons=[more] if page < pages else [],
        data=data,
    )


def ladder_unfinished(games_left: int) -> Reply:
    return Reply(
        f"I am going through this server's earlier games, and have {games_left:,} left.",
        buttons=[Button("Go on", "game", "ladder", Show.PRIVATE, "primary")],
        private=True,
    )


def _line(place: int, standing: LadderRow) -> str:
    name, people, computers = (
        _name(standing.player),
        standing.against_people,
        standing.against_computers,
    )
    name = quote(name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…")
    if standing.rating is None:
        first = dotted(name, "unrated")
    else:
        first = dotted(f"**{place:,}.** {name}", f"**{number(standing.rating, 1)}**")
    records = dotted(
        f"won {people.wins:,} of {people.games:,}" if people.games else "",
        f"v computer {computers.wins:,} of {computers.games:,}" if computers.games else "",
    )
    return f"{first}\n\N{EM SPACE}{records}"


def _name(player: Player) -> str:
    return player.name or player.key


def _figures(standing: LadderRow) -> dict[str, object]:
    rated = standing.rating is not None
    return {
        "name": _name(standing.player),
        "rating": standing.rating,
        "mu": standing.mu if rated else None,
        "sigma": standing.sigma if rated else None,
        **asdict(standing.against_people),
        "against_computer": asdict(standing.against_computers),
    }

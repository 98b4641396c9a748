"""The board in plain words: the picture's alt text, and lines to stand in for the picture."""

from collections.abc import Sequence
from itertools import groupby

from bot.views.formatting import counted
from bot.views.map.highlights import Overlay, latest_changes
from bot.views.map.palette import look
from engine.board import Position

_ALT_LIMIT = 1024
_NAME_LIMIT = 20
_LISTED = 6


def standing(
    position: Position, seat: int | None, between: str = ", ", land: str = "territory"
) -> str:
    """`8 territories, 34 armies, 2 cards`, or `out`."""
    if seat is not None and position.seats[seat].out:
        return "out"
    held = len(position.territories(seat))
    parts = [counted(held, land), counted(position.total_armies(seat), "army")]
    if seat is not None and position.hand(seat):
        parts.append(counted(len(position.hand(seat)), "card"))
    return between.join(parts)


def standing_lines(position: Position, names: Sequence[str]) -> list[str]:
    """A line for each side, in turn order: `🔺 Ann: 8 territories, 34 armies, 2 cards`."""
    return [
        f"{look(seat).emoji} {_name(names, seat)}: {standing(position, seat)}"
        for seat in _sides(position)
    ]


def board_lines(position: Position) -> list[str]:
    """A line for each continent, by owner: `Australia +2: 🔺 Indonesia 3, N. Guinea 1 🔷 …`."""
    sides = _sides(position)
    lines = []
    for continent in position.map.continents:
        in_order = sorted(continent.territories, key=lambda n: sides.index(position.owners[n]))
        holdings = (
            f"{look(owner).emoji} "
            + ", ".join(f"{position.map.labels[name]} {position.armies[name]}" for name in held)
            for owner, held in groupby(in_order, position.owners.__getitem__)
        )
        lines.append(f"{continent.name} +{continent.bonus}: {' '.join(holdings)}")
    return lines


def alt_text(position: Position, names: Sequence[str], route: Overlay | None) -> str:
    """What matters most comes first, and a sentence that does not fit is left out whole."""
    if position.winner is None:
        state = f"{_name(names, position.turn.seat)} to play"
    else:
        state = f"{_name(names, position.winner)} has won"
    sentences = [
        *(_advice(route) if route else ()),
        *(_side(position, names, seat) for seat in _sides(position)),
        *(() if route else _conquests(position, names)),
        _stacks(position, names),
    ]
    text = f"Map of turn {position.turn.number}: {state}."
    for sentence in sentences:
        if _length(f"{text} {sentence}") <= _ALT_LIMIT:
            text += f" {sentence}"
    return text


def _length(text: str) -> int:
    """By the stricter way of counting, in which an emoji is two."""
    return sum(2 if character > "\uffff" else 1 for character in text)


def _advice(route: Overlay) -> list[str]:
    steps = {
        "Place": [f"{armies} on {name}" for name, armies in route.placing.items()],
        "Arrows:": [f"{source} to {target}" for source, target in route.arrows],
    }
    return [f"{opening} {_listed(items)}." for opening, items in steps.items() if items]


def _side(position: Position, names: Sequence[str], seat: int | None) -> str:
    if seat is None:
        return f"Neutral (grey): {standing(position, seat)}."
    whole = [continent.name for continent in position.reinforcements(seat).continents]
    holds = f"; holds {', '.join(whole)}" if whole else ""
    return f"{_name(names, seat)} ({look(seat).name.lower()}): {standing(position, seat)}{holds}."


def _conquests(position: Position, names: Sequence[str]) -> list[str]:
    changes = latest_changes(position)
    if not changes.conquests:
        return []
    conqueror = _name(names, changes.conquests[0].seat)
    return [f"{conqueror} took {_listed(changes.taken)} {changes.when}."]


def _stacks(position: Position, names: Sequence[str]) -> str:
    largest = sorted(position.armies, key=position.armies.__getitem__, reverse=True)[:4]
    stacks = (f"{t} {position.armies[t]} ({_name(names, position.owners[t])})" for t in largest)
    return f"Largest stacks: {', '.join(stacks)}."


def _sides(position: Position) -> list[int | None]:
    return [*position.order, None] if position.territories(None) else [*position.order]


def _name(names: Sequence[str], seat: int | None) -> str:
    name = "" if seat is None else " ".join(names[seat].split())
    return f"{name[: _NAME_LIMIT - 1]}…" if len(name) > _NAME_LIMIT else name or look(seat).name


def _listed(items: Sequence[str]) -> str:
    more = f" and {len(items) - _LISTED} more" if len(items) > _LISTED else ""
    return ", ".join(items[:_LISTED]) + more

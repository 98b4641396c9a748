"""The board in plain words: the picture's alt text, and lines to stand in for the picture."""

from collections.abc import Sequence
from itertools import groupby

from bot.views.formatting import counted
from bot.views.map.highlights import Changes, Overlay
from bot.views.map.palette import look
from bot.views.markup import discord_length
from engine.board import Map, Position, WonBy, capital_headway, capitals_needed, rising_worth

_ALT_LIMIT = 1024
_NAME_LIMIT = 20
_LISTED = 6
_TO_A_LINE = 20  # territories; a message that is too long is cut between lines
_WON_BY = {
    WonBy.CONQUEST: "won as the last {} left",
    WonBy.ROUNDS: "won at the round limit",
    WonBy.MISSION: "won by a secret mission",
    WonBy.CAPITALS: "won by holding the capitals",
}


def map_facts(map_: Map) -> list[str]:
    return [
        counted(len(map_.territories), "territory"),
        counted(len(map_.continents), "continent"),
        counted(len(map_.borders) + len(map_.one_way), "border"),
    ]


def game_facts(position: Position) -> list[str]:
    """The round; and the next set's worth and what wins, or else how the game was won."""
    options = position.options
    facts = [f"Round {position.round}" + (f" of {options.rounds}" if options.rounds else "")]
    if position.winner is not None:
        how = _WON_BY[position.result.won_by if position.result else WonBy.CONQUEST]
        return [*facts, how.format("team" if position.teams else "player")]
    worth = "4 to 10" if options.fixed else f"{rising_worth(position.sets_traded):,}"
    facts.append(f"next set {worth} armies" if options.cards else "no cards")
    if position.capitals and position.teams:
        facts.append("to win, hold every capital")
    elif position.capitals:
        others = counted(capitals_needed(len(position.seats)), "other")
        facts.append(f"to win, hold your capital and {others}")
    if options.missions:
        facts.append("secret missions")
    return facts


def team_name(position: Position, seat: int) -> str:
    return f"Team {position.options.side_of(seat) + 1}"


def prospects(position: Position, seat: int) -> list[str]:
    """A seat's income, and how many of the capitals that it needs it holds, while it plays."""
    if position.seats[seat].out or position.winner is not None:
        return []
    parts = [f"+{position.reinforcements(seat).total} a turn"]
    if position.capitals:
        headway = capital_headway(position, seat)
        parts.append(f"{headway.held} of {headway.needed} capitals")
    return parts


def standing(
    position: Position, seat: int | None, between: str = ", ", land: str = "territory"
) -> str:
    """What a side has: `8 territories, 34 armies, 2 cards`, or `out`."""
    if seat is not None and position.seats[seat].out:
        return "out"
    held = len(position.territories(seat))
    parts = [counted(held, land), counted(position.total_armies(seat), "army")]
    if seat is not None and position.hand(seat):
        parts.append(counted(len(position.hand(seat)), "card"))
    return between.join(parts)


def standing_lines(position: Position, names: Sequence[str]) -> list[str]:
    """A line for each side, in turn order: `🔺 Ann: 8 territories, 34 armies, 2 cards`."""

    def team(seat: int | None) -> str:
        return f" ({team_name(position, seat)})" if position.teams and seat is not None else ""

    return [
        f"{look(seat).emoji} {_name(names, seat)}{team(seat)}: {standing(position, seat)}"
        for seat in _sides(position)
    ]


def board_lines(position: Position) -> list[str]:
    """The round, incomes and capitals; then a line for each continent, by owner.

    That reads `Australia +2: 🔺 Indonesia 3, N. Guinea 1 🔷 …`.
    """
    sides, emoji = _sides(position), [look(seat).emoji for seat in range(len(position.seats))]
    to_come = [
        f"{emoji[seat]} {', '.join(parts)}"
        for seat in position.order
        if (parts := prospects(position, seat))
    ]
    lines = [" ".join([f"{'; '.join(game_facts(position))}.", *to_come])]
    lines += _capitals(position, emoji)
    for continent in position.map.continents:
        in_order = sorted(continent.territories, key=lambda n: sides.index(position.owners[n]))
        for start in range(0, len(in_order), _TO_A_LINE):
            holdings = (
                f"{look(owner).emoji} "
                + ", ".join(f"{position.map.labels[name]} {position.armies[name]}" for name in held)
                for owner, held in groupby(in_order[start:][:_TO_A_LINE], position.owners.get)
            )
            lines.append(f"{continent.name} +{continent.bonus}: {' '.join(holdings)}")
    return lines


def alt_text(
    position: Position, names: Sequence[str], route: Overlay | None, changes: Changes
) -> str:
    """Describe the map, with what matters most first. A sentence that won't fit is left out."""
    if position.winner is None:
        state = f"{_name(names, position.turn.seat)} to play"
    else:
        winners = [_name(names, seat) for seat in position.winners]
        state = f"{' and '.join(winners)} {'have' if position.teams else 'has'} won"
    sentences = [
        *(_advice(route) if route else ()),
        *(_side(position, names, seat) for seat in _sides(position)),
        f"{'; '.join(game_facts(position))}.",
        *_capitals(position, [look(seat).name.lower() for seat in range(len(position.seats))]),
        *_conquests(changes, names),
        _stacks(position, names),
    ]
    return _within_the_limit(f"Map of turn {position.turn.number}: {state}.", sentences)


def bare_alt_text(map_: Map) -> str:
    """Describe a map with no game on it: its size, and as many continents as fit."""
    continents = [
        f"{each.name} +{each.bonus}: {counted(len(each.territories), 'territory')}."
        for each in map_.continents
    ]
    return _within_the_limit(f"The map {map_.name}: {', '.join(map_facts(map_))}.", continents)


def _within_the_limit(text: str, sentences: Sequence[str]) -> str:
    for sentence in sentences:
        if discord_length(f"{text} {sentence}") <= _ALT_LIMIT:
            text += f" {sentence}"
    return text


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
    holds = f"; holds {_listed(whole)}" if whole else ""
    figures = ", ".join([standing(position, seat), *prospects(position, seat)])
    team = f", {team_name(position, seat)}" if position.teams else ""
    return f"{_name(names, seat)} ({look(seat).name.lower()}{team}): {figures}{holds}."


def _capitals(position: Position, called: Sequence[str]) -> list[str]:
    """The line `Capitals: red Peru, blue Siam (held by red).`, in a game that has them."""

    def described(seat: int) -> str:
        capital = position.capitals[seat]
        holder = position.owners[capital]
        if holder == seat:
            return f"{called[seat]} {capital}"
        lost = "now neutral" if holder is None else f"held by {called[holder]}"
        return f"{called[seat]} {capital} ({lost})"

    return [f"Capitals: {', '.join(map(described, position.order))}."] if position.capitals else []


def _conquests(changes: Changes, names: Sequence[str]) -> list[str]:
    return [
        f"{_name(names, seat)} took {_listed([each.territory for each in own])} {changes.when}."
        for seat, own in groupby(changes.conquests, lambda conquest: conquest.seat)
    ]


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

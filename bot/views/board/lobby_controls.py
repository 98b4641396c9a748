"""A lobby's four menus and its row of buttons, which are all that a message has room for."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from bot.log.entries import Game
from bot.log.pins import for_this_lobby
from bot.log.store.maps import AddedMap
from bot.messages import Button, Life, Menu, Option, Show
from bot.views.board.words import duration
from bot.views.formatting import counted
from engine.board import Options
from engine.grammar.board.start_lines import RANDOM
from engine.maps.shipped import SHIPPED, shipped_map
from engine.maps.worlds import USUAL_WORLD
from engine.players import LEVELS
from engine.rules.values import NAMED_RULES
from engine.text import spaced

REMOVE = "remove"  # a computer
_MOST_OPTIONS = 25
_WORLDS = {24: "A small", USUAL_WORLD: "A", 60: "A large"}


class LobbyChoice(NamedTuple):
    """A choice in a menu, and what it does to the game's options."""

    label: str
    changes: Mapping[str, Any]
    description: str = ""

    def applied(self, options: Options) -> Options:
        return replace(options, **self.changes)

    def holds(self, options: Options) -> bool:
        return all(getattr(options, name) == value for name, value in self.changes.items())


def round_limit(rounds: int) -> LobbyChoice:
    if not rounds:
        return LobbyChoice("No round limit", {"rounds": None})
    return LobbyChoice(f"{rounds} rounds", {"rounds": rounds}, "then the most armies wins")


_GOALS = {
    "conquest": LobbyChoice(
        "Conquer the world",
        {"missions": False, "capitals": False},
        "the classic game, and the longest",
    ),
    "missions": LobbyChoice(
        "Secret missions",
        {"missions": True, "capitals": False},
        "each has a goal of their own; 3 players or more, and no teams",
    ),
    "capitals": LobbyChoice(
        "Capitals", {"missions": False, "capitals": True}, "hold yours, and take others"
    ),
    **{f"rounds {rounds}": round_limit(rounds) for rounds in (0, 5, 10, 15, 20, 30)},
}
_TEAMS = {
    "no teams": LobbyChoice("No teams", {"teams": None}, "everybody plays alone"),
    "2v2": LobbyChoice("Teams: 2v2", {"teams": "2v2"}, "two against two"),
    "3v3": LobbyChoice("Teams: 3v3", {"teams": "3v3"}, "three against three"),
    "2v2v2": LobbyChoice("Teams: 2v2v2", {"teams": "2v2v2"}, "three pairs"),
}
_RULES = {
    **{
        line: LobbyChoice(f"Clock: {duration(minutes)} a turn", {"turn_minutes": minutes})
        for line, minutes in {
            "5m": 5,
            "15m": 15,
            "1h": 60,
            "12h": 720,
            "24h": 1440,
            "72h": 4320,
        }.items()
    },
    "relaxed": LobbyChoice(
        "Clock: relaxed", {"relaxed": True}, "it only reminds, and players may skip"
    ),
    "strict": LobbyChoice(
        "Clock: strict", {"relaxed": False}, "a computer stands in when time is up"
    ),
    "progressive": LobbyChoice("Sets: rising", {"fixed": False, "cards": True}, "4, 6, 8 and up"),
    "fixed": LobbyChoice("Sets: fixed", {"fixed": True, "cards": True}, "4 to 10, by symbol"),
    "no cards": LobbyChoice("Sets: no cards", {"fixed": False, "cards": False}, "nobody draws one"),
    "advice": LobbyChoice("Advice: on", {"advice": True}, "players may ask for plans"),
    "no advice": LobbyChoice("Advice: off", {"advice": False}, "nobody may ask for plans"),
    "connected": LobbyChoice("Fortify: through your own land", {"adjacent": False}),
    "adjacent": LobbyChoice("Fortify: to a neighbour", {"adjacent": True}),
    "classic": LobbyChoice(
        "Dice: classic", {"rules": NAMED_RULES["classic"]}, "the defender throws up to 2"
    ),
    "risiko": LobbyChoice(
        "Dice: risiko", {"rules": NAMED_RULES["risiko"]}, "the defender throws up to 3"
    ),
}
CHOICES = _GOALS | _TEAMS | _RULES  # by their lines, which menus already posted hold


def lobby_menus(game: Game, computers: bool, added: Sequence[AddedMap], page: int) -> list[Menu]:
    """They leave out what is chosen already. `page` is that of the maps, from 0."""
    options = game.options
    assert options

    def offered(choices: Mapping[str, LobbyChoice]) -> list[Option]:
        return [
            Option(each.label, spaced("set", game.id, line), each.description)
            for line, each in choices.items()
            if not each.holds(options)
        ]

    seating = [Option(f"Add a computer: {it}", spaced("computer", game.id, it)) for it in LEVELS]
    if computers:
        seating.append(Option("Remove the last computer", spaced("computer", game.id, REMOVE)))
    menus = {
        "Map…": _maps(game, added, page),
        "Teams and computers…": [*offered(_TEAMS), *seating],
        "Way to win…": offered(_GOALS),
        "Clock, cards and rules…": offered(_RULES),
    }
    life = Life("lobby", game.id)
    return [Menu(prompt, "game", "", Show.REPLACE, each, life) for prompt, each in menus.items()]


def _maps(game: Game, added: Sequence[AddedMap], page: int) -> list[Option]:
    def option(label: str, line: str, territories: int) -> Option:
        return Option(label, spaced("map", game.id, line), counted(territories, "territory"))

    maps = [
        *(option(name, name, len(shipped_map(name).territories)) for name in SHIPPED),
        *(option(f"{a} random world", f"{RANDOM} {size}", size) for size, a in _WORLDS.items()),
        *(option(each.name, each.name, each.territories) for each in added),
    ]
    if len(maps) <= _MOST_OPTIONS:
        return maps
    room = _MOST_OPTIONS - 1
    pages = [maps[first : first + room] for first in range(0, len(maps), room)]
    page %= len(pages)
    where = f"this is page {page + 1} of {len(pages)}"
    return [*pages[page], Option("More maps…", spaced("maps", game.id, page + 1), where)]


def lobby_buttons(game: Game) -> list[Button]:
    """Four, and on a random world a fifth that the menu of maps can stand in for."""
    assert game.options
    seating = ("Switch team", "side") if game.options.teams else ("Add computer", "computer")
    buttons = [
        Button("Join", "game", "join", Show.REPLACE, "primary"),
        Button("Leave", "game", "leave", Show.REPLACE),
        Button(seating[0], "game", seating[1], Show.REPLACE),
        Button("Begin", "game", "begin", Show.PUBLIC),
    ]
    pinned = [for_this_lobby(game, button) for button in buttons]
    if game.random_map:
        line = spaced("map", game.id, RANDOM, len(game.map.territories))
        pinned.append(Button("New world", "game", line, Show.REPLACE, life=pinned[0].life))
    return pinned

"""`/help`: the registry, as a player reads it."""

from collections.abc import Mapping
from itertools import groupby

from bot.messages import Reply
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from engine import RiskError
from engine.text import fold, unknown_word

_FAIR = "The bot throws fair dice: True Random in RISK: Global Domination."
_FIRST = ("attack", "odds", "rule")  # the heart of the bot, each with a line that works

_RULES = [
    "**Rules**",
    "`classic` 3 dice v 2; defender wins ties",
    "`risiko` the defender rolls up to 3",
    "`dice 2v2` other limits, 1 to 5 a side",
    "**When to stop**",
    "`retreat 5` full dice, until 5 are left",
    "`keep 5` 5 armies never roll",
    "`down to 2 defenders` then stop",
    "`tournament` RisiKo!: never fewer dice",
    "**Global Domination**",
    "`balanced` Balanced Blitz; odds only",
    "`capital` `wall` one more defence die",
    "`zombies` the attacker wins ties",
    "**Legacy**",
    "`bunker` +1 to the best defence die",
    "`shortage` −1 to the best defence die",
    "`fortified` +1 to every defence die",
    "**2210, Game of Thrones, Star Wars**",
    "`d8` `1d8` all, or one, eight-sided",
    "**Lord of the Rings, Halo, Castle Risk**",
    "`leader` +1 to that side's best die",
]
_BOARD = [
    "`/game start solo` play three computers",
    "`/game start board` friends press Join",
    "Add `missions`, `capitals` or `10 rounds`",
    "**A turn**",
    "`/cards trade` if you hold a set",
    "`/place siam` or `3 siam, 2 india`",
    "`/attack siam indonesia` or a path",
    "`/move 3` so that only three move in",
    "`/move 5 siam india` fortify, and end",
    "`/done` end without fortifying",
    "**Also**",
    "`/map` the board, and your controls",
    "`/plan` what to do; `/plan australia`",
    "`/odds siam indonesia` the chance",
    "`/game undo` if no dice were thrown",
]
_MAPS = [
    "`/map list` the maps here",
    "`/map europe` look at one",
    "`/game start solo europe` play on it",
    "`/game start solo random` a new world",
    "`/map add` attach a `.map` file",
    "Files of Domination and Conquest work.",
]
_TEAMS = [
    "`/game start board 2v2` or `3v3`, `2v2v2`",
    "`/game start solo 2v2` with a computer",
    "Computers fill the empty seats.",
    "You can't attack a partner.",
    "You can place on their land.",
    "You can fortify into it and through it.",
    "A continent that you share pays one of you.",
]
_MASTER = [
    "`/roll d20` `/roll 2d6+1` any dice",
    "`/roll shuffle Ann, Bob, Cat` an order",
    "`/roll pick red, blue` one of them",
    "`/roll 3v2 x3` three rounds, totalled",
    "`/attack 25 v 10 rounds 5` then stop",
    "`/attack 10 v 5 once` one round",
    "`/attack 10 v 5; 8 v 3` a turn's orders",
    "`/attack 10 v 5 for @Bob` on his behalf",
    "`/attack Texas 10 -> Ohio 5` with names",
]
_TOPICS = {
    "rules": Reply(
        "Put a side's words after its count: `20 leader v 10 capital retreat 5`.", _RULES, _FAIR
    ),
    "board": Reply("The bot can keep the board. Tap the menus, or type.", _BOARD),
    "maps": Reply("A game on the bot's board can be played on any map.", _MAPS),
    "teams": Reply("On the bot's board, partners can win or lose together.", _TEAMS),
    "master": Reply("A game master's dice. All are logged, and can be verified.", _MASTER),
}
_MEANING_RULES = ("terrain", "editions", "dice", "balanced")


def help_on(commands: Mapping[str, Command]) -> Command:
    """`/help` is one of the commands that it lists, so it is handed them."""

    async def read(line: str, context: Context) -> str:
        topic = fold(line).lower().strip("/? ").partition(" ")[0]
        if topic in _MEANING_RULES:
            return "rules"
        if topic not in ("", *_TOPICS, *commands):
            raise RiskError(unknown_word(topic, [*commands, *_TOPICS]).cause)
        return topic

    async def run(topic: str, context: Context) -> Reply:
        return _explain(commands, topic)

    async def offers(typed: str, context: Context) -> list[str]:
        return [topic for topic in [*_TOPICS, *commands] if topic.startswith(typed.lower())]

    return Command(
        "help",
        Group.HELP,
        "more on one command",
        "The commands, each with a line that works.",
        {
            "odds": "more on `/odds`",
            "rules": "editions, terrain and when to stop",
            "board": "a turn on the board",
            "maps": "other maps, and adding your own",
            "teams": "playing with a partner",
            "master": "dice for somebody who runs a game by post",
            "": "every command",
        },
        Action(read, run, offers=offers),
        needs_line=False,
    )


def _explain(commands: Mapping[str, Command], topic: str) -> Reply:
    if not topic:
        headline = "Type the armies as the board shows them: one stays behind."
        return Reply(headline, _overview(commands), _FAIR)
    if topic in _TOPICS:
        return _TOPICS[topic]
    command = commands[topic]
    lines = [f"{_typed(topic, line)} {effect}" for line, effect in command.examples.items()]
    if command.group in (Group.PLAY, Group.ASK) and command.name != "game":
        lines += ["", "For editions, terrain and when to stop, see `/help rules`."]
    seen = f"In Discord, {'everybody sees' if command.public else 'only you see'} the reply."
    return Reply(f"**{topic}** · {command.description}", lines, seen)


def _overview(commands: Mapping[str, Command]) -> list[str]:
    lines = [
        f"{_typed(name, next(iter(commands[name].examples)))} {commands[name].gist}"
        for name in _FIRST
    ]
    for group, members in groupby(commands.values(), lambda command: command.group):
        if group is not Group.HELP:
            lines += [f"**{group}**", " · ".join(command.name for command in members)]
    topics = "or on `rules`, `cards`, `board`, `maps`, `teams`"
    return [*lines, "", "`/help odds` more on any command,", topics]


def _typed(name: str, line: str) -> str:
    return f"`/{name} {line}`" if line else f"`/{name}`"

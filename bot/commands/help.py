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

_TOPICS = ("rules", "board", "master")
_ON_RULES = ("rules", "terrain", "editions", "dice", "balanced")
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
    "Shorter: `15 rounds` `missions` `capitals`",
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


def help_on(commands: Mapping[str, Command]) -> Command:
    """`/help` is one of the commands that it lists, so it is handed them."""

    async def read(line: str, context: Context) -> str:
        topic = fold(line).lower().strip("/? ").partition(" ")[0]
        if topic not in ("", *_TOPICS, *_ON_RULES, *commands):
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
    if topic in _ON_RULES:
        headline = "Put a side's words after its count: `20 leader v 10 capital retreat 5`."
        return Reply(headline, _RULES, _FAIR)
    if topic == "board":
        return Reply("The bot can keep the board. Tap the menus, or type.", _BOARD)
    if topic == "master":
        return Reply("A game master's dice. All are logged, and can be verified.", _MASTER)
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
    return [*lines, "", "`/help odds` more on any command", "`/help rules` or `/help board`"]


def _typed(name: str, line: str) -> str:
    return f"`/{name} {line}`" if line else f"`/{name}`"

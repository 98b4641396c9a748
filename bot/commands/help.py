"""`/help`: the registry, as a player reads it."""

from collections.abc import Mapping

from bot.messages import Reply
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from engine import RiskError
from engine.text import fold, unknown_word

_FAIR = "The dice are fair: True Random in RISK: Global Domination. Balanced Blitz has other odds."

_TAKE_RULES = ("attack", "battle", "roll", "odds", "need", "hold", "rule", "simulate", "lanchester")
_RULES = [
    "**Rules**",
    "`classic` 3 dice v 2; defender wins ties",
    "`risiko` the defender rolls up to 3",
    "`dice 2v2` other limits, 1 to 5 a side",
    "`keep 5` never fall below 5 armies",
    "**Terrain**, after the defender's count",
    "`capital` one more defence die",
    "`wall` one more defence die",
    "`zombies` the attacker wins ties",
    "`bunker` +1 to the best defence die",
    "`shortage` −1 to the best defence die",
    "`fortified` +1 to every defence die",
]


def help_on(commands: Mapping[str, Command]) -> Command:
    """`/help` is one of the commands that it lists, so it is handed them."""

    async def read(line: str, context: Context) -> str:
        topic = fold(line).lower().strip("/? ").partition(" ")[0]
        if topic not in ("", "rules", "terrain", *commands):
            raise RiskError(unknown_word(topic, [*commands, "rules"]).cause)
        return topic

    async def run(topic: str, context: Context) -> Reply:
        return _explain(commands, topic)

    return Command(
        "help",
        Group.HELP,
        "more on one command",
        "The commands, each with a line that works.",
        {"odds": "more on `/odds`", "rules": "variants and terrain", "": "every command"},
        Action(read, run),
        needs_line=False,
    )


def _explain(commands: Mapping[str, Command], topic: str) -> Reply:
    if not topic:
        lines = [f"{_typed(name, next(iter(c.examples)))} {c.gist}" for name, c in commands.items()]
        return Reply("Type the armies as the board shows them: one stays behind.", lines, _FAIR)
    if topic in ("rules", "terrain"):
        return Reply("Add these words to any line of armies.", _RULES, _FAIR)
    command = commands[topic]
    lines = [f"{_typed(topic, line)} {effect}" for line, effect in command.examples.items()]
    if topic in _TAKE_RULES:
        lines += ["", "For variants and terrain, see `/help rules`."]
    seen = f"In Discord, {'everybody sees' if command.public else 'only you see'} the reply."
    return Reply(f"**{topic}** · {command.description}", lines, seen)


def _typed(name: str, line: str) -> str:
    return f"`/{name} {line}`" if line else f"`/{name}`"

"""Every command's examples, parted into those that need a board and those that don't."""

from bot.commands.board import GAME_ACTIONS
from bot.commands.registry import COMMANDS
from bot.pipeline.command import Group

ON_A_BOARD = [
    f"/{name} {line}".strip()
    for name, command in COMMANDS.items()
    for line, effect in command.examples.items()
    if command.group is Group.BOARD
    or effect.startswith("on a board")
    or (name == "game" and line.startswith(("start board", "start solo", *GAME_ACTIONS)))
]
WITHOUT_A_BOARD = {
    name: [line for line in command.examples if f"/{name} {line}".strip() not in ON_A_BOARD]
    for name, command in COMMANDS.items()
    if command.group is not Group.BOARD
}

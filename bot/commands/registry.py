"""Every command. `/help` and the docs list those of each group in this order."""

from bot.commands.ask import hold, lanchester, need, odds, plan, rule, simulate
from bot.commands.board import cards, done, move, place
from bot.commands.board import map as map_
from bot.commands.help import help_on
from bot.commands.history import forget, log, luck, verify, void
from bot.commands.play import attack, battle, game, roll
from bot.pipeline.command import Command, Group

_LISTED = [
    attack.COMMAND,
    battle.COMMAND,
    roll.COMMAND,
    game.COMMAND,
    odds.COMMAND,
    need.COMMAND,
    hold.COMMAND,
    plan.COMMAND,
    rule.COMMAND,
    simulate.COMMAND,
    lanchester.COMMAND,
    place.COMMAND,
    move.COMMAND,
    done.COMMAND,
    cards.COMMAND,
    map_.COMMAND,
    log.COMMAND,
    luck.COMMAND,
    void.COMMAND,
    verify.COMMAND,
    forget.COMMAND,
]
_BY_GROUP = sorted(_LISTED, key=lambda command: list(Group).index(command.group))

COMMANDS: dict[str, Command] = {command.name: command for command in _BY_GROUP}
COMMANDS["help"] = help_on(COMMANDS)

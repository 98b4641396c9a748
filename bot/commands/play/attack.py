"""`/attack`: a whole battle or a path, rolled at once."""

from functools import partial

from bot.commands.board import ATTACK
from bot.commands.play._beside import dice_or_move
from bot.commands.play._rolling import (
    TypedOrders,
    lone_attack,
    read_order,
    record_order,
    spell_order,
)
from bot.log.events import Fought, Roll
from bot.messages import Reply
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from bot.views.board.beside import ASIDE
from engine.plans import Plan


async def run(order: TypedOrders | Plan, context: Context) -> Reply:
    return await record_order(order, partial(Fought, roll=Roll()), context)


COMMAND = Command(
    "attack",
    Group.PLAY,
    "roll it all",
    "Roll a whole attack, in public, and log it.",
    {
        "100 40": "100 armies against 40, as the board shows them",
        "20 10 keep 5": "5 armies never roll",
        "20 10 retreat 5": "full dice, until 5 or fewer are left",
        "20 5,3 capital,2": "along a path of territories",
        "12 10 @Ann # Siam": "name the defender, add a note",
    },
    Action(read_order, run, spell_order),
    {ASIDE: Action(read_order, run)},
    public=True,
    recent="armies",
    on_board=dice_or_move(Action(read_order, run), ATTACK, lone_attack),
)

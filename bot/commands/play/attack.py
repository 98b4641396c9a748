"""`/attack`: a whole battle or a path, rolled at once."""

from bot.commands.board._advice.go import with_go
from bot.commands.board._attack import ATTACK
from bot.commands.play._rolling import Order, announce, offer_first_battle, read_order, spell_order
from bot.log.events import Fought, Roll
from bot.messages import Reply
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from bot.pipeline.recording import once_a_message, record
from bot.views.misreadings import with_remarks
from engine.plans import Plan


async def run(order: Order | Plan, context: Context) -> Reply:
    if isinstance(order, Plan):
        return await offer_first_battle(order, context)
    attack, remarks = order.attack, order.remarks(await context.rules())
    async with once_a_message(context):
        named = await context.defenders(attack.mentions)
        fought = Fought(str(attack.bare), named.defenders, Roll())
        reply = await announce(await record(context, fought, attack.note), context)
    return with_remarks(reply, remarks, named.oneself)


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
    public=True,
    recent="armies",
    on_board=with_go(ATTACK),
)

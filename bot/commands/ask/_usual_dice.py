"""A player's remembered dice: `/odds always balanced`, and what it does to their questions."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from bot.commands.ask._balanced import SWITCH_TO, about_the_board
from bot.log.store import StoreError
from bot.messages import Button, Refusal, Reply, Show
from bot.pipeline.boards import board_here
from bot.pipeline.command import Action
from bot.pipeline.context import Context
from bot.views.ask.chances import BALANCED, FAIR
from engine import RiskError, Rules
from engine.grammar.usual_dice import as_balanced, as_fair, parse_always

T = TypeVar("T")


@dataclass(frozen=True)
class WithDice(Generic[T]):
    question: T
    always_balanced: bool | None  # None for a question about the bot's own board
    line: str  # as it was read


def with_usual_dice(action: Action[T]) -> Action[WithDice[T]]:
    """The same action, but that a line that names no dice is about the player's usual ones."""

    async def read(line: str, context: Context) -> WithDice[T]:
        always = await _always_balanced(context)
        if always and (balanced := as_balanced(line)):
            with suppress(RiskError):  # where Balanced Blitz has no answer, fair dice do
                return WithDice(await action.read(balanced, context), always, balanced)
        return WithDice(await action.read(line, context), always, line)

    async def run(asked: WithDice[T], context: Context) -> Reply:
        reply = await action.run(asked.question, context)
        if asked.always_balanced is None:
            return reply
        return replace(reply, buttons=_buttons(reply, asked.always_balanced, context))

    def spell(asked: WithDice[T], rules: Rules) -> str:
        if line := action.spell(asked.question, rules) if action.spell else "":
            return as_fair(line) if asked.always_balanced else line
        return asked.line

    def glance(asked: WithDice[T]) -> str:
        return action.glance(asked.question) if action.glance else ""

    return Action(read, run, spell, action.offers, glance)


async def _always_balanced(context: Context) -> bool | None:
    with suppress(StoreError, Refusal):  # a question is answered even if the log can't be read
        game = await context.game()
        if game and game.options:
            await board_here(context)
        if not about_the_board(context):
            return await context.store.players.always_balanced(context.request.player)
    return None


def _buttons(reply: Reply, always_balanced: bool, context: Context) -> list[Button]:
    """A canonical line is fair unless it says otherwise, so now it has to say that too."""
    buttons = [
        button._replace(line=as_fair(button.line))
        if always_balanced and button.command == context.request.command and button.line
        else button
        for button in reply.buttons
    ]
    labels, switch_back = [button.label for button in buttons], SWITCH_TO[always_balanced]
    if switch_back in labels:  # so this answer has the other dice
        buttons.insert(labels.index(switch_back) + 1, _always(not always_balanced, Show.PRIVATE))
    return buttons


def _always(balanced: bool, show: Show) -> Button:
    word = "balanced" if balanced else "fair"
    return Button(f"Always {BALANCED if balanced else FAIR}", "odds", f"always {word}", show)


async def _read_always(line: str, context: Context) -> bool:
    return parse_always(line)


async def _remember(balanced: bool, context: Context) -> Reply:
    await context.store.players.remember_dice(context.request.player, balanced)
    body = [f"For {BALANCED}, add `bb` to a line."]
    if balanced:
        body = [
            f"For {FAIR}, add `fair` to a line.",
            f"Rolls and the bot's own board still use {FAIR}. `/forget me` erases this choice.",
        ]
    return Reply(
        f"Your questions are now about **{BALANCED if balanced else FAIR}**, on every server",
        body,
        buttons=[_always(not balanced, Show.REPLACE)],
        data={"balanced": balanced},
    )


ALWAYS = Action(_read_always, _remember)

"""What a rolling command says of a line that may not mean what its player did."""

from collections.abc import Sequence
from dataclasses import replace

from bot.messages import Button, Reply, Show, Tone
from bot.views.formatting import matchup
from bot.views.lines import attack_line
from bot.views.markup import typed
from engine import Attack, Rules
from engine.grammar.remarks import Remark, RemarkKind

ONESELF = "You can't be your own defender, so naming yourself counts for nothing."


def with_remarks(reply: Reply, remarks: Sequence[Remark], oneself: bool) -> Reply:
    """The roll stands, so a button here may ask a question but never rolls again."""
    said = [*map(_worded, remarks), *([ONESELF] if oneself else [])]
    asks = [
        Button("Odds as stacks", "odds", remark.line, Show.PRIVATE)
        for remark in remarks
        if remark.kind is RemarkKind.STACKS
    ]
    return replace(reply, body=[*reply.body, *said], buttons=[*reply.buttons, *asks])


def _worded(remark: Remark) -> str:
    words = typed(remark.words)
    return {
        RemarkKind.IN_NOTE: f"{words} was in the note, so it did not count. Put it before the `#`.",
        RemarkKind.DEFENDER_IN_NOTE: "No defender was named: a player goes before the `#`.",
        RemarkKind.ARMIES: f"Those were dice. For armies, use {typed(f'/attack {remark.line}')}.",
        RemarkKind.STACKS: f"That was a path. For stacks, ask {typed(f'/odds {remark.line}')}.",
    }[remark.kind]


def not_a_roll(command: str, question: str, first: Attack, rules: Rules) -> Reply:
    """For a plan's line: the battle that its best play begins with, and its odds."""
    return Reply(
        f"That line is a plan, which is a question, so nothing was rolled. Its first battle is "
        f"**{matchup(first)}**, and {typed(f'/odds {question}')} gives its chance and what to do.",
        tone=Tone.REFUSED,
        buttons=[
            Button(
                f"{command.title()} {matchup(first)}",
                command,
                attack_line(first, rules),
                Show.PUBLIC,
                "primary",
            ),
            Button("Odds", "odds", question, Show.PRIVATE),
        ],
    )

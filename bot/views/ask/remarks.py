"""A question that was answered as typed, but that may have meant something else."""

from collections.abc import Sequence
from dataclasses import replace

from bot.messages import Button, Reply, Request, Show
from bot.views.markup import quote
from engine.grammar.remarks import Remark, RemarkKind

# The sentence and the button's label. A defender in the note changes no chance, so it has none.
_WORDING = {
    RemarkKind.IN_NOTE: ("“{}” came after the #, so it is only a note.", "With {words}"),
    RemarkKind.CHANCE: ("I read {0} as a territory. For a chance, write {0}%.", "{line}"),
    RemarkKind.STACKS: ("I read that as one stack on a path. For several, write {}.", "{line}"),
}
_LONGEST_LABEL = 40


def remarked(reply: Reply, remarks: Sequence[Remark], request: Request) -> Reply:
    """The remarks go first, since the answer may be to the wrong question."""
    if request.show is Show.PUBLIC:  # they are for the asker
        return reply
    lines, buttons = [], []
    for remark in remarks:
        if remark.kind in _WORDING:
            sentence, label = _WORDING[remark.kind]
            lines.append(sentence.format(quote(remark.words)))
            label = label.format(words=remark.words, line=remark.line)[:_LONGEST_LABEL]
            buttons.append(Button(label, request.command, remark.line, Show.REPLACE))
    return replace(reply, body=[*lines, *reply.body], buttons=[*buttons, *reply.buttons])

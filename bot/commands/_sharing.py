"""Answers that a player has made public with Share."""

from dataclasses import replace

from bot.messages import Button, Reply, Request, Show
from bot.views.markup import who


def signed(reply: Reply, request: Request) -> Reply:
    """Say who shared a reply. Discord says who typed a command, but not who pressed a button."""
    return replace(reply, body=[*reply.body, f"Shared by {who(request.player)}."])


def private_until_shared(reply: Reply, request: Request, line: str) -> Reply:
    """Keep a public command's answer to its asker, unless they have pressed its Share button.

    Every press of such a command arrives as a public one, so Share is known by its `line`.
    """
    if request.origin.pressed and request.line == line:
        return signed(reply, request)
    share = request.place.venue.shortcuts(Button("Share", request.command, line, Show.PUBLIC))
    return replace(reply, private=True, buttons=[*reply.buttons, *share])

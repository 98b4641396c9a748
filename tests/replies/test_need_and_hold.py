"""`/need` and `/hold`, against counting up until the plain odds are good enough."""

from itertools import count

import pytest

from tests.replies.figures import win

AIMS = 0.5, 0.8, 0.95, 0.99


def needed(defence, aim, least=2):
    return next((n, p) for n in count(least) if (p := win(f"{n} {defence}")) >= aim)


def holding(armies, aim, terrain=""):
    return next((n, p) for n in count(1) if (p := 1 - win(f"{armies} {n} {terrain}")) >= aim)


REPLIES = {
    "/need 10": [
        "15 armies for 80% to win against 10",
        "aim  armies  chance",
        *("{:.0%}{:8}{:8.1%}".format(aim, *needed("10", aim)) for aim in AIMS),
        "Armies as the board shows them: 1 stays behind · classic",
        "buttons: Share",
    ],
    "/need 5,3 wall keep 3 90%": [
        f"{needed('5,3 wall keep 3', 0.9, 4)[0]} armies for 90% to win against 5, 3 wall",
        "aim  armies  chance",
        "90%{:8}{:8.1%}".format(*needed("5,3 wall keep 3", 0.9, 4)),
        "Armies as the board shows them: 3 stay behind · classic",
        "buttons: Share",
    ],
    "/need 1000000 fortified": [
        "No stack within the limit of 1,000,000 armies has 50% to win against 1,000,000 fortified",
        "Armies as the board shows them: 1 stays behind · classic",
        "buttons: Share",
    ],
    "/hold 12": [
        "18 defenders for 80% to hold against 12",
        "aim  defenders  chance",
        *("{:.0%}{:11}{:8.1%}".format(aim, *holding(12, aim)) for aim in AIMS),
        "Of the attackers, 11 fight, 1 stays behind · classic",
        "buttons: Share",
    ],
    "/hold 12 capital 90%": [
        "13 defenders for 90% to hold against 12 · capital",
        "aim  defenders  chance",
        "90%{:11}{:8.1%}".format(*holding(12, 0.9, "capital")),
        "Of the attackers, 11 fight, 1 stays behind · classic",
        "buttons: Share",
    ],
}


@pytest.mark.parametrize("typed", REPLIES)
async def test_the_armies_to_bring_or_leave_read(reply, typed):
    assert await reply(typed) == REPLIES[typed]

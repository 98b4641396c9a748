"""The guard on pings, with every order in which attempts can succeed and fail."""

from itertools import product

from bot.messages import Channel, Player, Reply
from bot.table.pings import PingGuard
from bot.table.posting import CannotPost, Posted

HERE, CALL = Channel(1, 1), Reply("Your turn", ["Three to place."], pings=[Player("7")])
# What the sender is told, and whether the message was shown.
SHOWN, REFUSED = (Posted(1), True), (CannotPost(False), False)
LOST, ANSWER_LOST = (CannotPost(False, unsure=True), False), (CannotPost(False, unsure=True), True)


async def shown_by(fates, guard=None, place=HERE, key="turn"):
    """What the channel sees of ten sends. Attempts after these `fates` succeed."""
    fates, shown, guard = list(fates), [], guard or PingGuard()

    async def attempt(reply):
        outcome, arrives = fates.pop(0) if fates else SHOWN
        shown.extend([reply] * arrives)
        return outcome

    for _ in range(10):
        await guard.send(place, key, CALL, attempt)
    return shown


async def test_no_run_of_faults_makes_a_fourth_ping():
    runs = product([SHOWN, REFUSED, LOST, ANSWER_LOST], repeat=5)
    assert max([sum(bool(each.pings) for each in await shown_by(run)) for run in runs]) == 3


async def test_a_cause_is_shown_once_in_each_channel():
    guard = PingGuard()
    assert [await shown_by([], guard) for _ in range(2)] == [[CALL], []]
    assert await shown_by([], guard, key="reminder") == [CALL]
    assert await shown_by([], guard, place=Channel(1, 2)) == [CALL]


async def test_refusals_use_up_no_pings():
    assert await shown_by([REFUSED] * 8) == [CALL]


async def test_after_an_outage_the_player_is_still_notified():
    message, ping = await shown_by([LOST] * 8)
    assert (message.body, message.pings) == (CALL.body, ())
    assert (ping.headline, ping.pings) == (CALL.headline, CALL.pings)


async def test_the_last_ping_is_tried_again_if_it_is_refused():
    message, ping = await shown_by([LOST, LOST, SHOWN, REFUSED, REFUSED])
    assert (message.pings, ping.pings) == ((), CALL.pings)

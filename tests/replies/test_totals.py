"""Can I kill him? 4 armies stand on 2 territories in three ways."""

from tests.replies.figures import win

ONE_PATH = "I assume one path through all of them, with no branches and nobody else in the way."
WAYS = ["1,3", "2,2", "3,1"]


async def test_odds_give_the_range_and_what_it_assumes(reply):
    chances = sorted(win(f"7 {way}") for way in WAYS)
    lines = await reply("/odds 7 v 4 on 2 territories")
    assert lines[:5] == [
        f"{chances[0]:.1%} to {chances[-1]:.1%} to take them all · 7 v 4 on 2 territories",
        ONE_PATH,
        f"Worst for you, {win('7 2,2'):.1%}: 2 territories of 2.",
        f"Best for you, {win('7 3,1'):.1%}: 3, then 1.",
        "That is proven, over every way in which they could stand.",
    ]
    assert "buttons: Balanced Blitz, Share" in lines


async def test_need_gives_the_range_of_armies(club, reply):
    needs = [next(n for n in range(3, 30) if win(f"{n} {way}") >= 0.9) for way in WAYS]
    said = " to ".join(map(str, sorted({min(needs), max(needs)})))
    lines = await reply("/need 4 on 2 territories 90%")
    assert lines[:2] == [f"{said} armies for 90% to take 4 on 2 territories", ONE_PATH]
    other = await club.press(await club.say("/need 4 on 2 territories"), "Balanced Blitz")
    assert "are certain to take 4 on 2 territories with Balanced Blitz" in other.headline


async def test_a_large_range_is_said_to_be_found_by_search(reply):
    assert "found by search" in " ".join(await reply("/odds 80 v 70 on 20 territories"))


async def test_totals_are_never_rolled(club):
    assert not (await club.say("/attack 38 v 21 on 9 territories")).buttons
    assert club.sql("SELECT count(*) FROM entries") == [(0,)]

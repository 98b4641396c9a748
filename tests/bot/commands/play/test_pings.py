"""Who is notified of a roll, and what they are told."""

import pytest

from tests.replies.figures import SEED


@pytest.fixture(autouse=True)
def known_dice(monkeypatch):
    """4 3 4 3 4, 5 5 2 1 6, 5 1 2 4 5, 1 1 2 4 3."""
    monkeypatch.setattr("secrets.token_bytes", lambda size: SEED)


def at(member):
    return f"<@{member.id}>"


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("/attack 6 3 {} # Siam", "Ann took your territory · Siam"),
        ("/attack 7 7 {}", "Ann attacked your 7, and you hold with 5"),
        ("/attack 8 4 down to 3 {}", "Ann attacked your 4, and you hold with 3"),
        ("/attack 8 2,1 {}", "Ann took 2 of your territories"),
        (
            "/attack 5 1,2,6 {}",
            "Ann took 2 of your territories, then attacked your 6, and you hold with 1",
        ),
        ("/battle 12 10 {}", "Ann is attacking your 10 with 12"),
        ("/roll 1v1 {}", "Ann rolled against you: defender loses 1"),
    ],
)
async def test_a_defender_is_told_what_happened_to_them(club, typed, told):
    answer = await club.say(typed.format(at(club.bob)))
    assert club.pinged() == [club.bob.id]
    assert answer.then.headline == f"{at(club.bob)}, {told}"


async def test_each_defender_of_a_path_hears_of_their_own_territory(club):
    dee = club.join("Dee")
    answer = await club.say(f"/attack 4 1 {at(club.bob)}, 30 {at(club.cat)}, 2 {at(dee)}")
    assert sorted(club.pinged()) == sorted([club.bob.id, club.cat.id, dee.id])
    bob, cat, last = answer.then.headline.split("\n")
    assert bob == f"{at(club.bob)}, Ann took your territory"
    assert cat.startswith(f"{at(club.cat)}, Ann attacked your 30, and you hold with 2")
    assert last == f"{at(dee)}, Ann was stopped before reaching you"


async def test_a_defender_is_notified_once_in_ten_minutes(club, monkeypatch):
    clock = [1_800_000_000_000]
    monkeypatch.setattr(club.store, "now", lambda: clock[0])
    opening = await club.say(f"/battle 30 20 {at(club.bob)}")
    clock[0] += 9 * 60_000
    step = await club.press(opening, "Roll")
    assert (step.then, club.pinged()) == (None, [club.bob.id])
    clock[0] += 2 * 60_000
    retreat = await club.press(step, "Retreat")
    assert club.pinged() == [club.bob.id] * 2
    assert retreat.then.headline == f"{at(club.bob)}, Ann retreated, and you hold with 19"


async def test_a_defender_who_has_just_rolled_is_left_in_peace(club):
    await club.say("/roll 1d6", club.bob)
    answer = await club.say("/attack 6 3 @Bob")
    assert "against Bob" in answer.headline
    assert (answer.then, club.pinged()) == (None, [])


async def test_a_plain_name_notifies_a_player_who_rolled_here_a_while_ago(club, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(club.store, "now", lambda: 1_000_000)
        await club.say("/roll", club.bob)
    await club.say("/attack 6 3 @bob")
    assert club.pinged() == [club.bob.id]


async def test_nobody_else_is_ever_notified(club):
    await club.say(f"/attack 6 3 # {at(club.cat)} @everyone")
    await club.say(f"/attack 6 3 {at(club.bob)} # {at(club.cat)} @here")
    await club.say(f"/attack 6 3 capitol {at(club.cat)}")
    await club.say(f"/attack 6+3 v 4 {at(club.cat)}")
    await club.say("/log 2")
    await club.say("/void 2")
    assert club.pinged() == [club.bob.id]


@pytest.mark.parametrize("typed", ["/attack 6 3 {}", "/battle 6 3 {}", "/roll {}", "/roll @ann"])
async def test_naming_yourself_gets_a_remark_and_counts_for_nothing(club, typed):
    answer = await club.say(typed.format(at(club.ann)))
    assert "naming yourself counts for nothing" in answer.text
    assert "against" not in answer.headline
    assert (club.pinged(), club.sql("SELECT defender FROM entries")) == ([], [("",)])

import pytest


async def choices(club, command, typed):
    found = await club.ann.autocomplete(club.channel, command, "line", typed)
    return [(choice["name"], choice["value"]) for choice in found]


@pytest.mark.parametrize(
    ("command", "typed", "first"),
    [
        ("attack", "100x40 Capital", ("100 v 40 capital", "100 v 40 capital")),
        ("attack", "100", ("⚠ The defender's count is missing.", "100")),
        ("need", "5 3 90 percent", ("5,3 90%", "5,3 90%")),
        ("game", "end", ("end", "end")),
    ],
)
async def test_the_first_choice_is_what_was_typed(club, command, typed, first):
    assert (await choices(club, command, typed))[0] == first


async def test_an_empty_line_offers_the_players_own_recent_ones(club):
    for typed in "/attack 9 4", "/attack 8 3 wall", "/roll 2v1":
        await club.say(typed)
    await club.say("/attack 77 7", club.bob)
    lines = [line for _, line in await choices(club, "odds", "")]
    assert lines[1:4] == ["8 v 3 wall", "9 v 4", "20 v 15"]


async def test_a_line_is_read_under_the_games_rules(club):
    await club.say("/game start risiko")
    assert (await choices(club, "attack", "10 5 risiko"))[0][0] == "10 v 5"


async def test_void_offers_only_the_players_own_rolls(club):
    await club.say("/attack 9 4 # Siam")
    await club.say("/roll", club.bob)
    assert (await choices(club, "void", ""))[1:] == [("1", "1")]
    assert await choices(club, "void", "1") == [("1", "1")]

import random

import pytest

from bot.commands.registry import COMMANDS
from bot.commands.suggestions import suggest
from bot.messages import Player, Request


async def choices(club, command, typed):
    found = await club.ann.autocomplete(club.channel, command, "line", typed)
    return [(choice["name"], choice["value"]) for choice in found]


@pytest.mark.parametrize(
    ("command", "typed", "first"),
    [
        ("attack", "100 40 capital", ("100 v 40 · 99 fight · capital · classic", "100 40 capital")),
        ("attack", "100 40 Cap", ("100 v 40 · 99 fight · capital · classic", "100 40 Capital")),
        ("attack", "100", ("⚠ The defender's count is missing.", "100")),
        ("odds", "3v2 rou", ("10 rounds of 3v2", "3v2 rounds 10")),
        ("need", "5,3 90%", ("Armies to take 5, 3 · 90% · classic", "5,3 90%")),
        ("attack", "10 6 ke", ("10 v 6 · 5 fight · classic · keep 5", "10 6 keep 5")),
        ("game", "end", ("end", "end")),
    ],
)
async def test_the_first_choice_says_how_the_line_is_read(club, command, typed, first):
    assert (await choices(club, command, typed))[0] == first


async def test_an_empty_line_offers_the_players_own_recent_ones(club):
    for typed in "/attack 9 4", "/attack 8 3 wall", "/roll 2v1":
        await club.say(typed)
    await club.say("/attack 77 7", club.bob)
    lines = [line for _, line in await choices(club, "odds", "")]
    assert lines[:3] == ["8 3 wall", "9 4", "20 15"]


async def test_a_line_is_read_under_the_games_rules(club):
    await club.say("/game start risiko")
    assert (await choices(club, "attack", "10 5"))[0][0] == "10 v 5 · 9 fight · risiko"


async def test_void_offers_only_the_players_own_rolls(club):
    await club.say("/attack 9 4 # Siam")
    await club.say("/roll", club.bob)
    assert await choices(club, "void", "") == [("#1 · attack 9 4 · Siam", "1")]
    assert await choices(club, "void", "1") == [("1", "1")]


async def test_a_choice_never_changes_or_cuts_what_was_typed(club):
    rng, offered = random.Random(1), 0
    pieces = ["20", " ", " ", "v", "5", ",", "ca", "ris", "#", "İ", "st", "x" * 45, "<@1>", "keep"]
    for _ in range(3000):
        typed = rng.choice(["", "9 4 "]) + "".join(rng.choices(pieces, k=rng.randint(1, 6)))
        request = Request(rng.choice(list(COMMANDS)), typed, Player("1"))
        for label, line in await suggest(request, club.store):
            assert line.startswith(typed) or not typed.strip()
            assert 0 < len(label) <= 100
            assert 0 < len(line) <= 100
            offered += 1
    assert offered > 3000

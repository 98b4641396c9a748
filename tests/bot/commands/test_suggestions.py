"""Autocomplete, as Discord's box uses it: a pick's name is what arrives after any edit."""

import itertools

import pytest

from bot.commands.registry import COMMANDS
from bot.messages import Channel, Origin, Player, Request
from bot.pipeline.context import Context
from bot.pipeline.names import read_with_names
from bot.pipeline.scheduler import Scheduler


async def choices(club, command, typed):
    found = await club.ann.autocomplete(club.channel, command, "line", typed)
    return [(choice["name"], choice["value"]) for choice in found]


@pytest.mark.parametrize(
    ("command", "typed", "first"),
    [
        ("attack", "100x40 Capital", ("100 v 40 capital", "100 v 40 capital")),
        ("attack", "100", ("⚠ The defender's count is missing.", "100")),
        ("need", "5 3 90 percent", ("5,3 90% # 90.3% with 15 armies",) * 2),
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


async def a_channel_in_use(club):
    for player in club.ann, club.join("Ann Smith"), club.join("a,b #1"), club.bob:
        await club.say("/attack 9 4 wall # Siam", player)
    await club.say("/roll 2v1")


TYPED = [
    "",
    "1",
    "10 5",
    "3v2",
    "3 2",
    "10 5 ca",
    "10x5 @",
    "10 5 @ann s",
    "@",
    "me",
    "s",
    "5 with 10",
]
TYPED += ["20 5,3 keep 2 # Siam", "12+8 v 15", "10 5 capitol", "3v2 rou", "300 100,100"]


@pytest.mark.parametrize("command", COMMANDS)
async def test_every_name_is_its_line_or_is_refused(club, command):
    await a_channel_in_use(club)
    offered = {one for typed in TYPED for one in await choices(club, command, typed)}
    assert offered
    context = Context(asking(club, command), club.store, Scheduler(club.limits))
    for name, line in offered:
        assert 0 < len(name) <= 100
        if name.startswith("⚠"):
            continue
        assert name == line
        action, rest = COMMANDS[command].action_for(name)
        await read_with_names(action, rest, context, COMMANDS[command].public)
    before = club.count()
    for name in [name for name, _ in offered if name.startswith("⚠")][:3]:
        for sent in name, f"{name} 10 5":
            assert "a warning" in (await club.say(f"/{command} {sent}")).headline
    assert club.count() == before


def asking(club, command):
    place = Channel(club.guild.id, club.channel.id)
    return Request(command, "", Player(str(club.ann.id), "Ann"), place, Origin())


@pytest.mark.parametrize("command", ["attack", "battle", "roll"])
async def test_a_first_choice_rolls_what_was_typed_also_with_more_after_it(club, command):
    await a_channel_in_use(club)
    await club.say("/game start risiko")
    lines = [
        "10 -> 5",
        "10x5 Capital classic",
        "1,000 400 stop 3 @Ann Smith",
        "3 2 # Siam",
        "3V2",
    ]
    rolled = 0
    for typed, more in itertools.product(lines, ["", " wall", " @bob", " # Peru"]):
        (name, _), *_ = await choices(club, command, typed)
        before = club.count()
        for line in typed, name:
            await club.say(f"/{command} {line}{more}")
        entries = club.sql("SELECT line, defender, note FROM entries WHERE number > ?", before)
        assert not entries or entries == [entries[0]] * 2, (typed, name, more)
        rolled += len(entries)
    assert rolled >= 16


@pytest.mark.parametrize("command", [name for name in COMMANDS if name != "roll"])
async def test_enter_in_an_empty_box_changes_nothing(club, command):
    await a_channel_in_use(club)
    before = club.sql("SELECT * FROM entries"), club.sql("SELECT * FROM games")
    (_, line), *_ = await choices(club, command, "")
    assert (await club.say(f"/{command} {line}")).private
    assert (club.sql("SELECT * FROM entries"), club.sql("SELECT * FROM games")) == before


async def test_a_half_typed_word_is_offered_whole_but_never_first(club):
    first, *others = await choices(club, "attack", "10 5 capi")
    assert (first[0][0], first[1]) == ("⚠", "10 5 capi")
    assert [name for name, _ in others] == ["10 v 5 capital"]
    assert "10 v 5 risiko" in dict(await choices(club, "attack", "10 5"))


async def test_the_players_known_here_are_offered_and_their_names_are_read(club):
    await a_channel_in_use(club)
    everybody = [name for name, _ in await choices(club, "attack", "10 5 @")]
    assert {"10 v 5 @Bob", "10 v 5 @Ann Smith"} < set(everybody)
    assert "@Ann Smith" in dict(await choices(club, "luck", "@ann s"))
    for line in everybody[1:]:
        await club.say(f"/attack {line}", club.cat)
    attacked = club.sql("SELECT defender FROM entries WHERE defender != ''")
    known = club.sql("SELECT DISTINCT player FROM entries WHERE player != ?", str(club.cat.id))
    assert sorted(attacked) == sorted(known)


async def test_a_name_that_could_change_the_roll_is_asked_about(club):
    await club.say("/roll", club.join("Bob keep 3"))
    question = await club.say("/attack 10 5 @Bob keep 3")
    assert (list(question.buttons), club.count()) == (["10 5 @bobkeep3", "10 5 @Bob keep 3"], 1)
    await club.press(question, "10 5 @Bob keep 3")
    assert club.sql("SELECT line FROM entries WHERE number = 2") == [("10 5 keep 3",)]


async def test_a_line_too_long_for_a_choice_gets_none(club):
    line = "9 v 4 # " + "x" * 92
    assert (await choices(club, "attack", line))[0] == (line, line)
    assert await choices(club, "attack", line + "x") == []

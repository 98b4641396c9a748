"""Picking sides, and dealing a game of teams."""

import json
import re


def teams(answer):
    """The names under each team's heading."""
    parts = re.split(r"\*\*Team \d\*\*", answer.embed.description)[1:]
    return [re.findall(r"(?m)^\W+ (Ann|Bob|Cat|Dan|Bot\d)\b", part) for part in parts]


async def by_seat(club):
    game = await club.store.games.latest(next(iter(await club.store.games.next_due(1)))[1])
    return [player.name for _, player in await club.store.boards.sittings(game)]


async def test_two_friends_play_together_against_computers(club, table):
    lobby = await table.open(2, "2v2")
    assert teams(lobby) == [["Ann", "Bob"], []]
    assert teams(await club.press(lobby, "Begin")) == [["Ann", "Bob"], ["Bot1", "Bot2"]]
    assert await by_seat(club) == ["Ann", "Bob", "Bot1", "Bot2"]
    assert table.position.teams == ((0, 1), (2, 3))


async def test_a_player_switches_team_and_computers_make_way(club, table):
    lobby = await table.open(2, "2v2 2 easy computers")
    assert teams(lobby) == [["Ann", "Bob"], ["Bot1", "Bot2"]]
    assert "All 4 seats" in (await club.press(lobby, "Join", club.cat)).headline
    assert "**Join** first" in (await club.press(lobby, "Switch team", club.cat)).headline
    lobby = await club.press(lobby, "Switch team", club.ann)
    assert teams(lobby) == [["Bot1", "Bob"], ["Ann", "Bot2"]]
    await club.press(lobby, "Begin")
    assert await by_seat(club) == ["Bot1", "Bob", "Ann", "Bot2"]


async def test_a_team_with_too_many_holds_up_the_deal(club, table):
    lobby = await club.press(await table.open(4, "2v2"), "Switch team", club.cat)
    assert "Cat, for whom this team has no room" in lobby.text
    assert "Team 1 has 3 players" in (await club.press(lobby, "Begin")).headline
    await club.press(await club.press(lobby, "Switch team", club.bob), "Begin")
    assert await by_seat(club) == ["Ann", "Cat", "Bob", "Dan"]


async def test_dropping_the_teams_restores_the_order_of_joining(club, table):
    lobby = await club.press(await table.open(2, "2v2v2"), "Switch team", club.ann)
    await club.press(await table.pick(lobby, "Teams", "No teams", club.ann), "Begin")
    assert await by_seat(club) == ["Ann", "Bob"]


async def test_solo_gives_a_computer_as_a_partner(club):
    dealt = await club.say("/game start solo 2v2 easy britain")
    assert teams(dealt) == [["Ann", "Bot1"], ["Bot2", "Bot3"]]
    assert dealt.text.count("easy computer") == 3


async def test_missions_with_teams_are_refused_with_the_reason(club):
    assert "secret way to win" in (await club.say("/game start board 2v2 missions")).headline
    assert club.sql("SELECT * FROM games") == []


async def test_a_rematch_keeps_the_teams(club, table):
    lobby = await club.press(await table.open(2, "2v2 1 easy"), "Switch team", club.ann)
    before = teams(await club.press(lobby, "Begin"))
    await table.end()
    lobby = await club.press(await club.say("/game rematch"), "Join", club.bob)
    assert list(map(sorted, teams(lobby))) == list(map(sorted, before))


def test_at_one_screen_the_first_named_are_partners(riskbot):
    run = riskbot("game start board 2v2 @ann @bob @cat 1 easy --json")
    text = json.loads(run.out)["text"]
    assert re.search(r"Team 1\n. ann\n. bob\nTeam 2\n. cat\n. Bot1 · easy", text)

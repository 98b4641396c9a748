"""Team games at the table. Ann and Bob (seats 0 and 1) play Cat and Dan (2 and 3)."""

import json
import re
from dataclasses import replace

import pytest

from bot.log.audit.faults import Fault
from bot.log.audit.verify import verify_files
from engine.board import CLASSIC_MAP, Symbol
from engine.players import computer, stand_in
from tests.bot.commands.board.test_advice import A_SET, NO_SET
from tests.engine.board.positions import board

TEAM_1 = "Team 1 (🔺\xa0Ann and 🔷\xa0Bob)"
HELD = {"Siam": (0, 60), "India": (1, 1), "Middle East": (1, 1), "Egypt": (0, 1), "Peru": (3, 5)}
NO_HANDS = ((),) * 4


def teams(held=HELD, hands=NO_HANDS, rest=2, **more):
    """Ann is to move, and then Cat, Bob and Dan."""
    return replace(board(held, hands, rest=rest, teams="2v2", **more), order=(0, 2, 1, 3))


async def by_taps(club, table, turn):
    """Play a turn from its message: place on the first territory, and make the likely attacks."""
    player, shown = table.mover, turn
    number = table.position.turn.number
    while table.position.turn.number == number and table.position.winner is None:
        attacks = next((menu for prompt, menu in shown.menus.items() if "Attack" in prompt), None)
        best = attacks["options"][0]["label"] if attacks else ""
        if any("Trade" in label for label in shown.buttons) and table.position.must_trade:
            shown = await table.press(shown, "Trade", player)
        elif any("Place" in prompt for prompt in shown.menus):
            shown = await table.pick(shown, "Place", "", player)
        elif re.search(r"9\d%", best):
            shown = await table.pick(shown, "Attack", best, player)
        else:
            await table.press(shown, "End turn", player)


async def test_two_people_play_two_computers_by_taps_and_the_export_verifies(club, table):
    await table.begin(2, "2v2 britain 4 rounds")
    while club.sql("SELECT ended FROM games") == [(None,)]:
        await by_taps(club, table, club.messages()[-1])
    position, ending = table.position, club.messages()[-1]
    assert position.map.territories != CLASSIC_MAP.territories
    assert position.teams == ((0, 1), (2, 3))
    if position.winners == (0, 1):
        assert f"<@{club.ann.id}> and 🔷 <@{club.bob.id}> **win the game**" in ending.headline
    elif position.winners:
        assert re.search(r"Bot1.* and .*Bot2.* \*\*win the game\*\* as Team 2", ending.headline)
    else:
        assert position.playing in [(2, 3), (3, 2)]
    (game,) = verify_files(await table.exported()).games
    assert game.board.position == position
    assert game.record["result"]["teams"] == [[0, 1], [2, 3]]


async def test_a_player_places_on_and_fortifies_through_a_partners_land(table):
    await table.begin(options="2v2", position=teams(to_place=3))
    await table.say("/place 2 india, 1 siam")
    assert "partners can't attack" in (await table.say("/attack siam india")).text
    await table.say("/move 10 siam egypt")
    position = table.position
    assert (position.owners["India"], position.armies["India"]) == (1, 3)
    assert (position.armies["Siam"], position.armies["Egypt"]) == (51, 11)


async def test_a_continent_is_won_and_broken_by_sides(club, table):
    held = HELD | dict.fromkeys(["New Guinea", "Western Australia", "Eastern Australia"], (1, 1))
    held |= {"Central America": (0, 60)}
    await table.begin(options="2v2", position=teams(held))
    assert "**Australia**, for 2 a turn to 🔷\xa0Bob" in (await table.say("/attack indonesia")).text
    await table.say("/attack venezuela")
    news = (await table.say("/done")).then.text
    assert "Ann won **Australia** and broke your **South America**" in news


async def test_a_side_wins_together_with_a_partner_who_is_out(club, table):
    position = teams({"Siam": (0, 60), "China": (2, 1), "India": (3, 1), "Peru": (1, 1)}, rest=0)
    await table.begin(options="2v2", position=position)
    await table.resign(club.bob)
    listing = (await club.say("/game list", club.bob)).text
    assert "you are out, but your team plays on · with 🔺\xa0Ann" in listing
    await table.say("/attack siam china")
    assert table.position.winner is None
    before = len(club.pinged())
    ending = (await table.say("/attack china india")).then
    assert club.pinged()[before:][:2] == [club.ann.id, club.bob.id]
    assert "**win the game** as Team 1" in ending.headline
    places = re.findall(r"\*\*(\d)\.\*\* .\xa0(\w+)", ending.text)
    assert places == [("1", "Ann"), ("1", "Bob"), ("2", "Dan"), ("2", "Cat")]
    assert f"{TEAM_1} **won**" in (await club.say("/game status")).text


@pytest.mark.parametrize(
    ("most_turns", "ending"), [(120, "**win the game** as Team 1"), (1, "No person was left")]
)
async def test_a_computer_plays_on_for_a_partner_who_is_put_out(
    club, table, monkeypatch, most_turns, ending
):
    monkeypatch.setattr("bot.log.boards._MOST_TURNS_ALONE", most_turns)
    held = dict.fromkeys(CLASSIC_MAP.continent("Australia").territories, (2, 1))
    held |= {"Siam": (0, 1), "Indonesia": (2, 30), "Peru": (3, 1), "India": (1, 900)}
    table.players = [club.ann]
    table.deal_as(teams(held, rest=1))
    await club.say("/game start solo 2v2 easy")
    await table.play_alone(turns=1)
    assert table.position.exits[0].seat == 0
    assert ending in club.messages()[-1].text


async def test_a_side_with_most_of_the_people_cannot_call_the_game_off(club, table):
    await table.begin(3, "2v2 1 easy")
    for player in club.ann, club.bob:
        tally = await table.press(await club.say("/game end", player), "Yes", player)
    assert "It takes 1 more" in tally.headline
    assert club.sql("SELECT ended FROM games") == [(None,)]
    await table.press(await club.say("/game end", club.cat), "Yes", club.cat)
    assert club.sql("SELECT ended IS NULL FROM games") == [(0,)]


async def test_a_round_limit_counts_a_sides_armies(club, table):
    held = {"Siam": (0, 9), "India": (1, 9), "Alaska": (2, 11), "Peru": (3, 1)}
    position = replace(teams(held, rest=None), order=(2, 1, 3, 0))
    await table.begin(options="2v2 1 round", position=position)
    ending = (await table.say("/done")).then
    assert "as Team 1" in ending.headline
    assert "Won with **the most armies**" in ending.text


async def test_cards_shows_a_partners_hand_and_counts_a_rivals(club, table):
    hands = [["Siam"], A_SET, ["Japan"], ["Congo", "Ural"]]
    await table.begin(options="2v2", position=teams(hands=hands))
    onlooker = club.join("Eve")
    sees = {club.ann: [0, 1], club.bob: [0, 1], club.cat: [2, 3], onlooker: []}
    for player, seats in sees.items():
        answer = await club.say("/cards", player)
        shown = {name for hand in hands for name in hand if name in answer.text}
        assert (answer.private, shown) == (True, {name for seat in seats for name in hands[seat]})
    assert "partner 🔷\xa0Bob: 3 cards · a set worth 4" in (await club.say("/cards")).text


async def test_with_no_cards_nothing_speaks_of_one(club, table):
    await table.begin(options="no cards", position=board({"Siam": (0, 60), "Peru": (2, 1)}))
    answers = [await table.say("/attack siam china"), await table.say("/plan")]
    answers += [ended := await table.say("/done"), ended.then, await table.say("/game status")]
    assert "took 1 territory" in ended.then.text
    assert not re.search(r"(?<!no )card|next set", " ".join(each.text for each in answers))
    hand = await table.say("/cards")
    assert hand.text.strip() == "This game is played with **no cards**"


async def test_a_side_concedes_once_all_its_people_agree(club, table, riskbot):
    await table.begin(4, "2v2")
    before = len(club.pinged())
    asked = await table.resign(club.cat, "Concede")
    await table.press(asked, "Yes", club.cat)
    dan = table.players[3]
    assert club.pinged()[before:] == [dan.id]
    tally = next(each for each in club.messages() if "Concede" in each.buttons)
    assert "the other team" in (await club.press(tally, "Concede", club.ann)).text
    assert len(table.position.playing) == 4

    await club.press(tally, "Concede", dan)
    assert table.position.winners == (0, 1)
    assert "as Team 1" in club.messages()[-1].headline
    path = await table.exported()
    assert "Team 1 won: seats 0 (Red) and 1 (Blue)" in riskbot("verify", path).out
    ladder = (await club.say("/game ladder")).text
    assert ladder.count("won 0 of 1") == 2

    path.write_text(path.read_text().replace("votes to concede 1", "votes to concede 0"))
    with pytest.raises(Fault, match="not the voter's"):
        verify_files(path)


async def test_the_ladder_goes_by_the_teams_as_picked_and_not_by_the_order_of_joining(club, table):
    lobby = await club.press(await table.open(4, "2v2"), "Switch team", club.cat)
    await club.press(await club.press(lobby, "Switch team", club.bob), "Begin")
    for player in club.bob, table.players[3]:
        await table.press(await club.say("/game concede", player), "Yes", player)
    ladder = (await club.say("/game ladder")).text
    assert re.findall(r"(\w+) · .*\n.won 0 of 1", ladder) == ["Bob", "Dan"]


async def test_a_computer_concedes_with_its_partner_and_the_other_sides_play_on(club, table):
    await table.begin(3, "2v2v2 3 easy")
    await table.press(await club.say("/game concede", club.cat), "Yes", club.cat)
    assert sorted(table.position.playing) == [0, 1, 4, 5]
    await table.end()
    verify_files(await table.exported())


async def test_only_a_team_can_concede(club, table):
    await table.begin()
    assert "no teams" in (await club.say("/game concede")).text


async def test_no_player_gets_a_seat_on_the_other_side(club, table):
    await table.begin(options="2v2", position=teams())
    await table.resign(club.cat)
    asked = await club.say("/game resign", club.bob)
    assert "Whoever has your seat sees the cards of 🔺\xa0Ann" in asked.text
    await table.press(asked, "Hand over", club.bob)
    assert "You have played in this game" in (await club.say("/game join", club.cat)).text
    assert "has played" in (await club.say(f"/game resign <@{club.cat.id}>")).text


async def test_rivals_alone_cannot_open_an_absent_players_seat(club, table):
    await table.begin(options="2v2", position=teams())
    await table.resign(club.bob, "Leave it to a computer")
    for rival in table.players[2:]:
        tally = await table.press(await club.say("/game open", rival), "Yes", rival)
    assert "can't pass without 🔺\xa0Ann" in tally.text
    eve = club.join("Eve")
    assert "no seat is open" in (await club.say("/game join", eve)).text
    await club.press(tally, "Open it", club.ann)
    assert "on a team with 🔺\xa0Ann" in (await club.say("/game join", eve)).text


async def test_a_forgotten_players_land_stays_with_their_partner(club, table):
    await table.begin(4, "2v2")
    land = table.position.territories(1)
    await club.forget(club.bob)
    await club.tick()
    assert set(land) <= set(table.position.territories(1))
    assert "Bot1" in (await club.say("/game status")).text
    await club.forget(club.ann)
    assert table.position.seats[0].out
    await club.tick()
    table.players[0] = club.cat
    await table.end()
    verify_files(await table.exported())


async def test_the_table_shows_a_computer_only_its_own_sides_cards(club, table, monkeypatch):
    given = []

    def watched(choose):
        return lambda position: given.append(position) or choose(position)

    monkeypatch.setattr("bot.table.computers.computer", lambda level: watched(computer(level)))
    monkeypatch.setattr("bot.table.computers.stand_in", watched(stand_in))
    hands = [NO_SET, ["Siam"], ["Japan"], ["Congo"]]
    await table.begin(options="2v2", position=teams(hands=hands), players=[club.ann, club.bob])
    await club.tick(25)
    assert {position.turn.seat for position in given} >= {0, 2}
    for position in given:
        for seat in range(4):
            rival = seat // 2 != position.turn.seat // 2
            assert all((card.symbol is Symbol.HIDDEN) == rival for card in position.hand(seat))
        assert {card.symbol for card in position.deck.pile} == {Symbol.HIDDEN}
        assert position.previous is None


def test_scripts_are_given_the_teams_and_the_winners(riskbot):
    riskbot("game start board 2v2 @ann @bob @cat @dan")
    running = json.loads(riskbot("map --json").out)
    assert (running["teams"], running["winners"]) == ([["ann", "bob"], ["cat", "dan"]], [])
    (partner,) = json.loads(riskbot("cards --json").out)["partners"]
    assert sorted([running["player"], partner["name"]]) in running["teams"]
    riskbot("game concede confirm")
    (rivals,) = (side for side in running["teams"] if running["player"] not in side)
    over = json.loads(riskbot("map --json").out)
    assert over["winners"] == rivals
    assert over["winner"] in rivals

"""A game on the board, from a position set by hand. Every attack has the seed's first dice."""

import pytest

from tests.engine.board.positions import board
from tests.replies.figures import win

HELD = {
    "Siam": (0, 5),
    "India": (0, 1),
    "Indonesia": (1, 1),
    "China": (1, 9),
    "Alaska": (2, 3),
}


async def test_the_lobby(table, lines):
    assert lines(await table.open(2, "fixed risiko 90m # Friday")) == [
        "Ann sets up the board · Friday",
        "🔺 Ann",
        "🔷 Bob",
        "Room for 4 more. Ann presses Begin when all are here.",
        "To win, conquer the world.",
        "Sets are worth 4 to 10, by symbol. Fortify through your own land. "
        "The defender throws up to 3. After 90 minutes, a computer stands in for a turn.",
        "hash 630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd",
        "buttons: Join, Leave, Add computer, Begin",
    ]


async def test_a_turn(table, lines):
    await table.begin(position=board(HELD, to_place=3))
    assert lines(await table.say("/place siam")) == [
        "🔺 Ann places 3 on Siam · attack, fortify or end it",
        "buttons: End turn, Undo, Plan",
    ]
    # 4 3 4 against 3, so seven move in.
    assert lines(await table.say("/attack indonesia")) == [
        "🔺 Ann takes Indonesia from 🔷 Bob",
        "A: [4] [4] [3]  D: (3)",
        "Siam 1 → Indonesia 7",
        f"#3 · 8 v 1 · the chance was {win('8 1'):.1%}",
        "buttons: 🔷 N. Guinea 1 · >99%, 🔷 W. Aus. 1 · >99%, Move in 3, End turn, Plan",
        "colour: attacker",
    ]
    assert lines(await table.say("/move 4"))[0].startswith(
        "🔺 Ann has 4 in Indonesia and 4 in Siam"
    )
    ended = await table.say("/move 2 siam india")
    assert lines(ended)[0] == "🔺 Ann moves 2 from Siam to India"
    # 38 territories ÷ 3, and every continent that Ann and Cat have no foot in.
    assert lines(ended.then) == [
        "🔷 @Bob, your turn · 22 to place",
        "🔺 Ann broke your Australia.",
        "You lost 1 army, and Indonesia to 🔺 Ann.",
        "🔺 Ann took 1 territory, drew a card and moved 2 from Siam to India.",
        "22 armies: 12 for 38 territories, 2 for South America, 5 for Europe, 3 for Africa.",
        "Time is up (time).",
        "turn 2",
        "buttons: Plan",
    ]


async def test_a_round_of_a_battle(table, lines):
    await table.begin(position=board(HELD))
    battle = await table.say("/battle siam china")
    assert lines(battle) == [
        "🔺 Ann attacks China from Siam",
        "5 v 9 against 🔷 Bob.",
        f"From here, {win('5 9'):.1%} to win.",
        "buttons: Roll, Blitz, Retreat",
    ]
    # 4 ties with 4, and 4 beats 3.
    assert lines(await table.press(battle, "Roll")) == [
        "🔺 Ann rolls against 🔷 Bob in China",
        "A: [4] [4] [3]  D: (4) (3)",
        "Siam 4 v China 8 · lost 1, killed 1",
        f"From here, {win('4 8'):.1%} to win.",
        "#2 · 5 v 9",
        "buttons: Roll, Blitz, Retreat",
    ]


async def test_the_cards(table, lines):
    hands = [["Siam", "wild", "Peru"], ["Egypt"], []]
    await table.begin(position=board(HELD, hands, to_place=3))
    # Siam is the 38th territory and Peru the 11th, and the symbols take turns.
    assert lines(await table.say("/cards")) == [
        "You hold 3 cards",
        "🐎 cavalry · Siam · yours",
        "🐎 cavalry · Peru",
        "🃏 wild",
        "You hold a set, worth 4 armies, and 2 on Siam.",
        "🔷 Bob: 1 card",
        "⭐ Cat: no cards",
        "The next set is worth 4.",
        "buttons: Trade Siam, Peru and wild",
    ]


async def test_the_status_charts_each_seats_armies_in_its_colour(club, table, lines, drawn):
    await table.begin(position=board({"Siam": (0, 5), "Alaska": (2, 3)}))
    await table.say("/done")
    await table.say("/place china")
    await table.say("/done")
    for player in club.cat, club.ann:
        last = await table.press(await table.say("/game resign", player), "Yes", player)
    assert lines(last.then)[0] == "🏆 🔷 @Bob wins the game · 4 turns"
    await club.say("/game status")
    (chart,) = drawn
    assert (chart.title, chart.legend) == ("Armies on the board", ["Ann", "Bob", "Cat"])
    # Bob's 40 territories bring 13, and four whole continents 12.
    assert [(line.get_color(), list(line.get_ydata())) for line in chart.lines] == [
        ("#F0705A", [5, 5, 5, 5, 0]),
        ("#5A9CFF", [40, 40, 65, 65, 65]),
        ("#FFD44F", [3, 3, 3, 0]),
    ]


# A first round of 4 3 4 against 3 4 costs each side one.
@pytest.mark.parametrize(
    ("held", "line", "deed", "counts", "logged"),
    [
        (
            {"China": (1, 9)},
            "china retreat 4",
            "breaks off against 🔷 Bob in China",
            "Siam 4 v China 8 · lost 1, killed 1",
            "does not take China: 5 v 9 → 4 v 8",
        ),
        (
            {"China": (1, 9)},
            "china down to 8",
            "wears down 🔷 Bob in China",
            "Siam 4 v China 8 · lost 1, killed 1",
            "does not take China: 5 v 9 → 4 v 8",
        ),
        (
            {"Siam": (0, 2)},  # 4 v 3 4
            "china",
            "is beaten back by 🔷 Bob in China",
            "Siam 1 v China 9 · lost 1, killed 0",
            "does not take China: 2 v 9 → 1 v 9",
        ),
        (
            {"Siam": (0, 3), "New Guinea": (2, 9)},  # 4 3 v 4, 3 v 4
            "indonesia new guinea",
            "is beaten back by 🔷 Bob in Indonesia",
            "Siam 1 v Indonesia 1 · lost 2, killed 0",
            "does not take Indonesia: 3 v 1, 9 → 1 v 10",
        ),
        (
            {"Siam": (0, 4), "New Guinea": (2, 9)},  # 4 3 4 v 3, 4 5 v 5 2, 1 v 6 5
            "indonesia new guinea",
            "takes Indonesia from 🔷 Bob, but not New Guinea",
            "Indonesia 1 v N. Guinea 8 · lost 2, killed 2",
            "takes Indonesia from Bob: 4 v 1, 9 → 2 v 8",
        ),
    ],
)
async def test_an_attack_that_falls_short(table, lines, held, line, deed, counts, logged):
    await table.begin(position=board(HELD | held))
    attack = lines(await table.say(f"/attack siam {line}"))
    assert (attack[0], counts in attack) == (f"🔺 Ann {deed}", True)
    assert attack[-1] == f"colour: {'attacker' if 'wears' in deed else 'defender'}"
    assert f"#2 Ann {logged}" in lines(await table.say("/log"))
    assert counts in lines(await table.say("/log 2"))


async def test_a_continent_is_announced_when_it_is_completed_and_not_again(table, lines):
    held = dict.fromkeys(["New Guinea", "Western Australia", "Eastern Australia"], (0, 1))
    await table.begin(position=board(HELD | held | {"India": (0, 9)}))
    assert "That completes Australia, for 2 a turn." in lines(await table.say("/attack siam indo"))
    assert "completes" not in (await table.say("/attack india afghanistan")).text
    assert lines(await table.say("/map"))[1] == "Taken so far: Indonesia and Afghanistan."


async def test_the_status_and_the_map_of_a_game_that_goes_on_and_of_one_that_was_ended(
    club, table, lines
):
    await table.begin(position=board(HELD))
    await table.say("/done")
    assert lines(await table.say("/game status"))[1:5] == [
        "Turn 2 is 🔷 Bob's. Time is up (time).",
        "🔺 Ann\\: 2 territories, 6 armies",
        "🔷 Bob\\: 39 territories, 47 armies",
        "⭐ Cat\\: 1 territory, 3 armies",
    ]
    assert lines(await table.say("/map", club.cat))[0] == "🔷 Bob's turn · turn 2"
    assert lines(await table.say("/map turn 1"))[:2] == ["After turn 1", "🔺 Ann took nothing."]
    assert lines(await table.say("/map turn 0"))[:2] == [
        "The deal",
        "The order of play: 🔺 Ann, 🔷 Bob, ⭐ Cat.",
    ]
    await table.end()
    assert lines(await table.say("/map"))[0] == "The game was ended · turn 2"


async def test_the_lobby_of_a_game_with_the_other_options(table, lines):
    assert lines(await table.open(2, "adjacent relaxed no advice"))[5] == (
        "Sets are worth 4, 6, 8 and up. Fortify to a neighbour. "
        "The defender throws up to 2. No advice: `/plan` is off. "
        "A turn can be skipped after 24 hours."
    )


async def test_a_battles_note_stays_with_its_rolls_and_its_blitz(table, lines):
    await table.begin(position=board(HELD))
    rolled = await table.press(await table.say("/battle siam china # for tea"), "Roll")
    for answer in rolled, await table.press(rolled, "Blitz"):
        assert lines(answer)[0].endswith(" · for tea")

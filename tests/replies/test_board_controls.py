"""What a turn's menus and buttons say. Seat 0 is Ann, 1 is Bob and 2 is Cat."""

from itertools import pairwise

import pytest

from bot.views.board.controls import counts
from bot.views.board.words import listed
from engine.board import CLASSIC_MAP
from tests.engine.board.positions import board
from tests.replies.figures import win

AUSTRALIA = CLASSIC_MAP.continent("Australia").territories
NEUTRAL = dict.fromkeys(CLASSIC_MAP.territories, (None, 40))
HELD = {"Siam": (0, 6), "India": (0, 2), "Indonesia": (1, 1), "China": (1, 9), "Alaska": (2, 3)}


def menu(answer, prompt):
    return [(each["label"], each["description"]) for each in answer.menus[prompt]["options"]]


def strong(answer):
    """The labels of the buttons that are not grey."""
    buttons = (button for row in answer.message.components for button in row["components"])
    return [button["label"] for button in buttons if button.get("style", 2) != 2]


async def test_placing_shows_what_each_territory_faces_and_what_each_count_makes(table):
    held = HELD | dict.fromkeys(["New Guinea", "Western Australia", "Eastern Australia"], (0, 1))
    turn = await table.begin(position=board(held, to_place=3))
    offered = dict(menu(turn, "Place all 3 on…"))
    assert offered["Siam (6)"] == "beside 🔷 China 9, 🔷 Indonesia 1"
    assert offered["Eastern Australia (1)"] == "behind your lines"
    assert menu(turn, "Place some on…") == menu(turn, "Place all 3 on…")
    how_many = await table.pick(turn, "Place some", "Siam")
    assert how_many.headline == "How many of your 3 go on **Siam**?"
    assert menu(how_many, "Place…") == [("1", "makes 7"), ("2", "makes 8"), ("3", "makes 9")]
    two = await table.pick(how_many, "Place", "1")
    assert list(two.menus) == ["Place all 2 on…", "Place some on…"]
    assert list((await table.say("/place 1 india")).menus) == ["Place 1 on…"]


async def test_moving_in_says_what_each_count_leaves_behind(table):
    await table.begin(position=board(HELD))
    panel = await table.say("/attack siam indonesia")
    assert menu(panel, "5 moved into Indonesia. Make it…") == [
        ("4", "leaves 2 in Siam"),
        ("3", "leaves 3 in Siam"),
    ]


async def test_three_who_attack_all_move_in_and_there_is_nothing_to_choose(table):
    await table.begin(position=board(HELD | {"Siam": (0, 4)}))
    attack = await table.say("/attack siam indonesia")
    assert not [label for label in attack.buttons if "Move in" in label]
    assert list(attack.menus) == ["Attack…", "Fortify from…"]


async def test_fortifying_offers_the_borders_first_and_then_each_count(table):
    held = dict.fromkeys(AUSTRALIA, (0, 1)) | {"New Guinea": (0, 4), "Peru": (0, 9)}
    turn = await table.begin(position=board(held | {"Alaska": (2, 1)}))
    assert menu(turn, "Fortify from…") == [("New Guinea (4)", "behind your lines")]
    where = await table.pick(turn, "Fortify", "New Guinea")
    assert strong(where) == list(where.buttons)[:1] == ["Indonesia (1)"]
    how_many = await table.press(where, "Indonesia")
    assert how_many.headline.startswith("How many move from **New Guinea** to **Indonesia**?")
    assert strong(how_many) == ["Move 3"]
    assert list(how_many.buttons) == ["Move 3", "2", "1"]


@pytest.mark.parametrize(
    ("rest", "owner", "says"),
    [
        (0, 1, "🔷 Bob · completes Australia"),
        (1, 1, "🔷 Bob · breaks Australia"),
        (0, 2, "⭐ Cat · completes Australia and puts them out"),
        (None, None, "⚫ Neutral"),
        (2, 1, "🔷 Bob"),
    ],
)
async def test_an_attack_on_offer_says_what_is_at_stake(table, rest, owner, says):
    held = dict.fromkeys(AUSTRALIA, (rest, 1)) | {"Siam": (0, 5), "Indonesia": (owner, 2)}
    turn = await table.begin(position=board(held))
    assert dict(menu(turn, "Attack…"))[f"Siam 5 → Indonesia 2 · {win('5 2'):.0%}"] == says


async def test_after_an_attack_come_the_two_likeliest_and_none_under_half(table):
    held = {"Siam": (0, 4), "Indonesia": (1, 1), "New Guinea": (1, 4), "Western Australia": (0, 1)}
    for source, target, armies in ("Peru", "Brazil", 4), ("Japan", "Mongolia", 9):
        held |= {source: (0, armies), target: (2, 2)}
    await table.begin(position=board(NEUTRAL | held | {"Egypt": (0, 3), "East Africa": (2, 2)}))
    attack = await table.say("/attack siam indonesia")
    assert list(attack.buttons)[:-2] == [
        f"Japan 9 → ⭐ Mongolia 2 · {win('9 2'):.0%}",
        f"Peru 4 → ⭐ Brazil 2 · {win('4 2'):.0%}",
    ]
    assert strong(attack) == list(attack.buttons)[:2]


async def test_ending_the_turn_stands_out_once_no_attack_is_left(table):
    turn = await table.begin(position=board(HELD | {"Siam": (0, 2), "India": (0, 1)}))
    assert (list(turn.buttons), strong(turn)) == (["End turn", "Plan"], [])
    await table.say("/attack siam indonesia")
    assert strong(await table.say("/map")) == ["End turn"]


@pytest.mark.parametrize(
    ("held", "buttons", "urged", "to_do"),
    [
        (0, [], [], "**3** to place"),
        (2, ["Cards"], [], "**3** to place"),
        (3, ["Trade a set", "Cards"], [], "**3** to place"),
        (5, ["Trade a set", "Cards"], ["Trade a set"], "trade first: 5 cards"),
    ],
)
async def test_the_buttons_for_cards_go_by_their_number(table, held, buttons, urged, to_do):
    hands = [CLASSIC_MAP.territories[:held], (), ()]
    turn = await table.begin(position=board(HELD, hands, to_place=3))
    assert (list(turn.buttons), strong(turn)) == ([*buttons, "Plan"], urged)
    assert turn.headline.endswith(to_do)


@pytest.mark.parametrize(("least", "most"), [(3, 27), (3, 28), (1, 500)])
def test_a_menu_of_counts_has_both_ends_the_smallest_eight_and_an_even_spread(least, most):
    offered = counts(least, most)
    assert (len(set(offered)), offered[0]) == (25, most)
    assert offered[16:] == [*range(least + 8, least - 1, -1)]
    steps = {high - low for high, low in pairwise(offered[:17])}
    assert max(steps) - min(steps) <= 1


def test_a_list_names_six_or_else_five_and_how_many_more():
    assert [listed("abcdefg"[:count]) for count in (0, 1, 2, 6, 7)] == [
        "",
        "a",
        "a and b",
        "a, b, c, d, e and f",
        "a, b, c, d, e and 2 more",
    ]


@pytest.mark.parametrize(("land", "said"), [(8, " (the least)"), (9, "")])
async def test_three_armies_are_called_the_least_only_below_nine_territories(table, land, said):
    held = dict.fromkeys(CLASSIC_MAP.continent("Asia").territories[:land], (1, 1))
    await table.begin(position=board(held | {"Peru": (0, 2)}, rest=2))
    assert f"3 armies for {land} territories{said}." in (await table.say("/done")).then.text


async def test_a_risky_pick_asks_how_far_and_a_likely_one_rolls(club, table):
    turn = await table.begin(position=board(HELD | {"Siam": (0, 10)}))
    asked = await table.pick(turn, "Attack", "Siam 10 → China")
    assert asked.headline == f"**{win('10 9'):.0%}** to take China (10 v 9). How far?"
    assert (asked.private, list(asked.buttons), table.moves) == (
        True,
        ["To the end", "One round"],
        [],
    )
    assert not (await table.pick(asked, "Stop", "Stop with 8")).private
    assert not (await table.pick(await table.say("/map"), "Attack", "Siam 8 → Indonesia")).private
    assert table.moves == ["seat 0 attack Siam > China; keep 8", "seat 0 attack Siam > Indonesia"]


@pytest.mark.parametrize(("label", "terms"), [("To the end", ""), ("One round", "; rounds 1")])
async def test_each_answer_to_how_far_makes_its_own_attack(table, label, terms):
    turn = await table.begin(position=board(HELD | {"Siam": (0, 8)}))
    await table.press(await table.pick(turn, "Attack", "Siam 8 → China"), label)
    assert table.moves == [f"seat 0 attack Siam > China{terms}"]


async def test_a_turns_news_puts_what_matters_most_first(club, table, lines):
    held = dict.fromkeys(AUSTRALIA, (0, 1)) | {"Indonesia": (3, 1), "Siam": (0, 9), "Ural": (2, 2)}
    hands = [["Egypt", "wild", "Peru"], [], [], []]
    await table.begin(
        position=board(held | {"Venezuela": (1, 1), "Central America": (0, 9)}, hands, 3)
    )
    for line in (
        "/cards trade",
        "/place siam",
        "/attack siam indonesia",
        "/attack central am venezuela",
    ):
        await table.say(line)
    assert lines((await table.say("/done")).then)[1:6] == [
        "🟢 Dan is out, beaten by 🔺 Ann.",
        "🔺 Ann won Australia and broke your South America.",
        "Sets traded: 🔺 Ann for 4.",
        "You lost 1 army, and Venezuela to 🔺 Ann.",
        "🔺 Ann took 2 territories and drew a card.",
    ]
    await table.say("/place peru")
    cats = lines((await table.say("/done")).then)
    assert ("Dan is out" in cats[1], cats[4]) == (True, "🔷 Bob took nothing.")
    assert cats[2] == "🔺 Ann won Australia and broke 🔷 Bob's South America."
    await table.say("/place ural")
    assert "Dan" not in (await table.say("/done")).then.text  # Ann was there

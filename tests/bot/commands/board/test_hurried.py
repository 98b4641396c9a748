"""Lines on the board as people in a hurry type them. Seat 0 is Ann, 1 is Bob and 2 is Cat."""

import re

import pytest

from tests.engine.board.positions import board
from tests.engine.grammar.meanings import STATES
from tests.oracles import cases

MODEL_WRITTEN = cases("model_written_lines.csv")

HELD = {"Siam": (0, 20), "Ural": (0, 6), "Siberia": (0, 1), "Indonesia": (2, 3), "China": (1, 4)}


@pytest.fixture
async def begun(table):
    await table.begin(position=board(HELD))
    return table


@pytest.mark.parametrize("command", ["attack", "battle"])
async def test_naming_the_wrong_defender_rolls_nothing(begun, command):
    answer = await begun.say(f"/{command} siam indonesia keep 4 @bob # now")
    assert answer.headline.replace("\xa0", " ").startswith("Indonesia is ⭐ Cat's, not 🔷 Bob's.")
    assert list(answer.buttons) == ["siam indonesia keep 4 # now"]
    assert begun.moves == []


@pytest.mark.parametrize("line", ["siam indonesia @cat", "siam indonesia new guinea @bob @cat"])
async def test_naming_the_right_defenders_rolls(begun, line):
    assert not (await begun.say(f"/attack {line}")).private
    assert len(begun.moves) == 1


@pytest.mark.parametrize("line", ["siam (india),(china)", "siam (india) china"])
async def test_branches_are_never_read_as_a_path(begun, line):
    assert "`(`" in (await begun.say(f"/attack {line}")).headline
    assert begun.moves == []


@pytest.mark.parametrize(
    ("line", "move", "footer"),
    [
        ("siam 20 china 4", "Siam > China", "20 v 4"),
        ("siam india, china", "Siam > India > China", "20 v 1, 4"),
        ("siam china leave 5", "Siam > China; keep 5", "5 stay behind"),
        ("siam china keep 5 2 dice", "Siam > China; keep 5; dice 2", "5 stay behind · 2 dice"),
        ("siam china until 2 defenders", "Siam > China; down to 2", "down to 2 defenders"),
    ],
)
async def test_an_attack_takes_the_usual_terms_and_shows_them(begun, line, move, footer):
    answer = await begun.say(f"/attack {line}")
    assert begun.moves == [f"seat 0 attack {move}"]
    assert footer in answer.footer


async def test_a_lone_army_is_offered_only_attacks_that_can_be_made(begun):
    answer = await begun.say("/attack siberia china")
    assert "Siberia has 1 army" in answer.headline
    assert list(answer.buttons) == ["siam china", "ural china"]
    assert "/attack" not in (await begun.say("/attack siberia peru")).headline


@pytest.mark.parametrize(
    ("line", "offers"),
    [
        ("/attack siam indo guinea e aus", ["siam indo new guinea e aus"]),
        ("/attack siam india midle east", ["siam india middle east"]),
        ("/attack siam china xq", ["siam china"]),
        ("/plan sa", ["south america", "south africa"]),
        ("/odds peru, na", ["peru, north america", "peru, north africa"]),
        ("/odds siam china end 5", ["siam china"]),
        ("/odds can I kill @dee", ["can I kill @bob", "can I kill @cat"]),
    ],
)
async def test_a_mended_line_keeps_what_was_meant(begun, line, offers):
    assert list((await begun.say(line)).buttons) == offers
    assert begun.moves == []


@pytest.mark.parametrize(
    ("spoken", "plain"),
    [
        ("/odds can I take Australia?", "/odds australia"),
        ("/odds what are my chances on china", "/odds china"),
        ("/plan how do I kill @cat", "/plan @cat"),
        ("/odds siam china leave 5", "/odds siam china keep 5"),
        ("/need china bb", "/need china balanced"),
        ("/odds china from siam and ural", "/odds siam + ural v china"),
        ("/odds can I kill cat", "/odds @cat"),
    ],
)
async def test_a_question_may_be_asked_as_at_the_table(begun, spoken, plain):
    answer = await begun.say(spoken)
    assert answer.headline.startswith("**")
    assert answer.text == (await begun.say(plain)).text


async def test_there_is_nothing_to_place_for_what_is_held(begun, club):
    answer = await begun.say("/odds china, india", club.bob)
    assert answer.headline == "**You hold China and India**"
    assert list(answer.buttons) == ["Share"]


async def test_keep_says_how_many_stay(begun):
    await begun.say("/attack siam india")
    await begun.say("/move keep 7")
    assert begun.position.armies["Siam"] == 7
    moves = begun.moves
    assert "can move into India" in (await begun.say("/move keep 50")).headline
    assert "`keep`" in (await begun.say("/move 3 keep")).headline
    assert begun.moves == moves
    await begun.say("/move ural siberia leave 2")
    assert [begun.position.armies[name] for name in ("Ural", "Siberia")] == [2, 5]


async def test_cards_go_by_their_short_names(table):
    hand = ("Alaska", "Northwest Territory", "Greenland")
    await table.begin(position=board(HELD, hands=(hand, (), ()), to_place=3))
    await table.say("/cards trade inf cav art")
    assert (table.position.hand(0), table.position.turn.to_place) == ((), 3 + 4)


async def test_hold_sends_a_territory_to_plan_defend(begun):
    assert "`/plan defend`" in (await begun.say("/hold siam")).headline
    assert "against 30" in (await begun.say("/hold 30")).headline


async def test_a_finished_board_is_said_to_be_over(table, club):
    hand = ("Alaska", "Northwest Territory", "Greenland")
    await table.begin(position=board(HELD, hands=(hand, (), ())))
    assert "You hold a set" in (await table.say("/cards")).text
    await table.end()
    assert "The board game here is over" in (await table.say("/done")).headline
    assert "You hold a set" not in (await table.say("/cards")).text
    assert "`/log export` has the deal" in (await table.say("/verify 1")).headline
    await table.open()
    await club.say("/game end")  # before any deal
    assert "There is no board here" in (await club.say("/done")).headline


@pytest.mark.parametrize(
    ("line", "mended"),
    [("bord", "board"), ("fixed 12h # Friday", "board fixed 12h # Friday"), ("fog", None)],
)
async def test_a_boards_options_are_offered_the_board(club, line, mended):
    answer = await club.say(f"/game start {line}")
    assert list(answer.buttons) == ([f"start {mended}"] if mended else [])
    assert club.sql("SELECT count(*) FROM games") == [(0,)]


async def test_every_line_in_the_boards_help_is_a_command(table, club):
    await table.begin(position=board(HELD))
    for line in re.findall(r"`(/.*?)`", (await club.say("/help board")).text):
        assert "I don't know" not in (await club.say(line)).headline
    assert table.moves[0] == "seat 0 attack Siam > Indonesia"


TWO_STACKS = {"Brazil": (0, 8), "Egypt": (0, 3), "Western Europe": (0, 20), "North Africa": (1, 4)}


async def test_the_stacks_that_are_named_are_the_stacks_that_attack(table):
    await table.begin(position=board(TWO_STACKS))
    route = await table.say("/plan north africa, congo from brazil")
    assert "Western Europe" not in route.text
    answer = await table.say("/odds brazil + egypt vs north africa")
    assert answer.headline == (await table.say("/odds 8+3 v 4")).headline
    assert answer.headline.startswith("**89.8%**")
    first = "Egypt" if "**the 3 first**" in answer.text else "Brazil"
    await table.press(answer, "Go")
    assert table.moves == [f"seat 0 attack {first} > North Africa"]


async def test_breaking_a_continent_takes_its_easiest_territory(table):
    held = {"Brazil": (0, 5), "North Africa": (1, 9), "Middle East": (0, 5), "Egypt": (1, 2)}
    await table.begin(position=board(held | {"East Africa": (1, 6)}))
    answer = await table.say("/plan break africa")
    assert answer.headline == (await table.say("/plan egypt")).headline
    assert "Bob's Africa" in answer.text


async def test_defending_a_continent_shows_only_its_borders(table):
    await table.begin(position=board({"Peru": (0, 2), "Japan": (0, 1)}))
    assert "Japan" in (await table.say("/plan defend")).text
    answer = await table.say("/plan defend south america")
    assert "Peru" in answer.headline
    assert "Japan" not in answer.text


@pytest.mark.parametrize("command", ["attack", "odds", "need", "plan", "move"])
async def test_a_refusal_fits_in_a_message(begun, command):
    for line in "w us " * 95, "ind " + "siam " * 95, "siam " + "😀" * 490:
        answer = await begun.say(f"/{command} {line}")
        assert 0 < len(answer.headline.encode("utf-16-le")) // 2 <= 2_000
        assert "went wrong" not in answer.headline


async def test_an_attack_can_be_one_round(begun):
    answer = await begun.say("/attack siam china once")
    assert begun.moves == ["seat 0 attack Siam > China; rounds 1"]
    assert "Blitz" in answer.buttons


@pytest.mark.parametrize(("asked", "moved"), [("4", 4), ("1", 3), ("min", 3)])
async def test_an_attack_can_say_how_many_move_in(table, asked, moved):
    await table.begin(position=board({"Siam": (0, 60)}))
    answer = await table.say(f"/attack siam india move {asked}")
    assert table.moves == ["seat 0 attack Siam > India", f"seat 0 move in {moved}"]
    assert f"**{moved} move in**" in answer.text
    assert ("nearest" in answer.text) == (asked == "1")
    assert "moved on" not in (await table.press(answer, "End turn")).headline


async def test_a_control_fortifies_where_the_typed_line_moves_in(table):
    await table.begin(position=board({"Siam": (0, 60)}))
    await table.say("/attack siam india move 3")
    mended = await table.say("/move 6 siam > inda")
    await table.press(mended, "india")
    assert table.moves[-1] == "seat 0 move in 6"
    how_many = await table.say("/move choose siam india")
    await table.club.press(how_many, next(iter(how_many.buttons)), table.mover)
    assert re.fullmatch(r"seat 0 fortify \d+ Siam > India", table.moves[-1])


@pytest.mark.parametrize("line", ["end turn", "end my turn", "skip my turn", "done", "pass"])
async def test_ending_a_turn_is_never_taken_for_ending_the_game(begun, line):
    answer = await begun.say(f"/game {line}")
    assert "`/done`" in answer.headline
    assert "/game end" not in answer.text
    assert not answer.buttons


async def test_a_game_may_be_asked_for_and_about_in_other_words(club):
    await club.say("/game new board 2 days fixed cards")
    assert club.sql("SELECT rules FROM games") == [("board fixed classic 48h",)]
    assert (await club.say("/game whose turn")).text == (await club.say("/game status")).text


@pytest.mark.parametrize(
    ("line", "trades"),
    [("cash in", True), ("inf cav art", False), ("can i trade", False), ("trade?", False)],
)
async def test_cards_are_traded_by_any_order_and_by_no_question(table, line, trades):
    hand = ("Alaska", "Northwest Territory", "Greenland")
    await table.begin(position=board(HELD, hands=(hand, (), ()), to_place=3))
    await table.say(f"/cards {line}")
    assert len(table.moves) == trades


@pytest.mark.parametrize(
    ("line", "ends"),
    [
        *((line, True) for line in ["end my turn", "please # good luck"]),
        *((line, False) for line in ["gg", "wait", "3 to ural first", "attacking", "after i fort"]),
    ],
)
async def test_done_takes_no_words_but_its_own(begun, line, ends):
    await begun.say(f"/done {line}")
    assert begun.moves == ["seat 0 done"] * ends


@pytest.mark.parametrize(
    "row", [row for row in MODEL_WRITTEN if row["or shows"]], ids=lambda row: row["typed"]
)
async def test_model_written_lines_that_need_the_whole_bot(table, club, row):
    if row["state"] in STATES:
        await table.begin(position=STATES[row["state"]])
    logged = club.count()
    answer = await club.say(f"/{row['command']} {row['typed']}")
    if row["or shows"] not in answer.text:  # then it may be refused, but not misread
        refusals = (
            "I can't",
            "I can read the two counts",
            "I don't know",
            "To trade",
            "`/done` only",
        )
        assert answer.headline.startswith(refusals)
        assert (answer.private, club.count()) == (True, logged)


@pytest.mark.parametrize("name", ["bot 2", "Bot2", "@bot 2", "@Bot2"])
async def test_a_computer_is_named_with_or_without_a_space(table, club, name):
    table.players = [club.ann]
    table.deal_as(board({"Siam": (0, 20), "China": (2, 4)}))
    await club.say("/game start solo 2")
    assert "put ⭐\xa0Bot2 out" in (await club.say(f"/odds kill {name}")).headline
    await club.press(await club.say(f"/attack hit {name} # bot 2"), "siam china # bot 2")
    assert table.moves == ["seat 0 attack Siam > China"]
    assert club.sql("SELECT note FROM entries WHERE note != ''") == [("bot 2",)]

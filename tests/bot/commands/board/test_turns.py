"""A turn, by taps and by typing."""

import re
from dataclasses import replace

import pytest

from engine import Attack, Territory
from engine.board import CLASSIC_MAP
from tests import oracles
from tests.bot.commands.board.examples import ON_A_BOARD
from tests.bot.commands.test_registry import check
from tests.engine.board.positions import board

# Ann's stack is so large that she fails to take a territory less than once in a billion.
ASIA = {"Siam": (0, 60), "India": (0, 2), "Alaska": (2, 3)}


async def test_placing_three_conquests_and_ending_take_seven_taps(club, table):
    turn = await table.begin(position=board(ASIA, to_place=3))
    before, taps = len(table.public()), 0
    turn, taps = await table.pick(turn, "Place all 3", "Siam"), taps + 2
    attack, taps = await table.pick(turn, "Attack", "Siam 63 → Indonesia"), taps + 2
    for label in "N. Guinea", "E. Aus.", "End turn":
        attack, taps = await table.press(attack, label), taps + 1
    assert taps == 7
    assert table.moves == [
        "seat 0 place 3 Siam",
        "seat 0 attack Siam > Indonesia",
        "seat 0 attack Indonesia > New Guinea",
        "seat 0 attack New Guinea > Eastern Australia",
        "seat 0 done",
    ]
    assert len(table.public()) == before + 4  # three attacks, and Bob's turn
    assert club.pinged() == [club.ann.id, club.bob.id]
    assert "Indonesia, New Guinea and Eastern Australia to 🔺\xa0Ann" in attack.then.text
    assert list(attack.then.attachments) == ["map.png"]


async def test_splitting_moving_in_undoing_and_fortifying_need_no_typing_either(table):
    turn = await table.begin(position=board(ASIA, to_place=5))
    some = await table.pick(await table.pick(turn, "Place some", "India"), "Place", "2")
    placed = await table.pick(some, "Place all 3", "India")
    placed = await table.pick(await table.press(placed, "Undo"), "Place all 3", "Siam")
    assert "2 on India and 3 on Siam" in placed.text
    attack = await table.pick(placed, "Attack", "Siam 63 → China")
    panel = await table.pick(await table.press(attack, "Move in 3"), "Make it", "10")
    to = await table.press(await table.pick(panel, "Fortify", "China"), "India")
    ended = await table.press(to, "4")
    armies = table.position.armies
    assert (armies["China"], armies["India"], table.position.turn.seat) == (6, 8, 1)
    assert "moved 4 from China to India" in ended.then.text


async def test_typed_placing_and_fortifying_leave_the_channel_quiet(table):
    await table.begin(position=board(ASIA, to_place=5))
    before = len(table.public())
    for line in "/place 1 india", "/place 2 siam, 2 india", "/attack indonesia", "/move 7":
        await table.say(line)
    assert table.position.armies["Indonesia"] == 7
    await table.say("/move 2 india siam")
    assert len(table.public()) == before + 3  # the attack, how many moved in, and Bob's turn


async def test_each_attack_is_offered_with_its_exact_chance_and_no_other_is(table):
    held = {"Siam": (0, 5), "India": (0, 1), "China": (1, 4), "Indonesia": (2, 2)}
    turn = await table.begin(position=board(held))

    def chance(defenders):
        return f"{oracles.plain_odds(Attack(5, (Territory(defenders),)))[0][-1]:.0%}"

    assert [option["label"] for option in turn.menus["Attack…"]["options"]] == [
        f"Siam 5 → Indonesia 2 · {chance(2)}",
        f"Siam 5 → China 4 · {chance(4)}",
    ]


async def test_an_attacks_dice_come_from_its_own_message(club, table):
    await table.begin(position=board({**ASIA, "Indonesia": (1, 20)}))
    attack = await table.say("/attack siam indonesia")
    ((seed,),) = club.sql("SELECT seed FROM games")
    lost = oracles.roll(Attack(60, (Territory(20),)), seed, attack.message.id)[0]
    assert f"Indonesia **{59 - lost}** · lost {lost}" in attack.text
    assert len(attack.embed.description.splitlines()) <= 2


async def test_a_battle_waits_and_then_goes_round_by_round(club, table):
    await table.begin(position=board({**ASIA, "Indonesia": (1, 20)}))
    battle = await table.say("/battle siam indonesia keep 5")
    assert (list(battle.buttons), table.moves) == (["Roll", "Blitz", "Retreat"], [])
    rolled = await table.press(await table.press(battle, "Roll"), "Roll")
    assert table.position.armies["Siam"] + table.position.armies["Indonesia"] == 76
    assert "Attack…" in (await table.press(rolled, "Retreat")).menus
    assert "takes Indonesia" in (await table.press(rolled, "Blitz")).headline
    assert table.position.armies["Siam"] == 5
    assert "one territory" in (await table.say("/battle siam china mongolia")).headline


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("/attack siam peru", "Siam doesn't border Peru. From Siam: China, Indonesia."),
        ("/attack 60 1", "`/attack siam "),
        ("/attack siam 10 indonesia 5", "The board has 60 on Siam and 1 on Indonesia"),
        ("/attack china", "from Siam (60) or India (2)"),
        ("/attack siam indonesa", "`/attack siam indonesia`"),
        ("/void 1", "`/game undo`"),
        ("/place siam", "no armies left to place"),
        ("/move 3", "straight after a conquest"),
        ("/move 60 siam india", "`/move 59 siam india`"),
        ("/move choose peru", "can't fortify"),
        ("/cards trade", "while placing"),
        ("/done siam", "only ends your turn"),
        ("/game undo", "nothing to take back"),
        ("/map turn 2", "only to turn 1"),
    ],
)
async def test_an_illegal_line_says_why_in_private_and_changes_nothing(table, line, says):
    await table.begin(position=board(ASIA))
    answer = await table.say(line)
    assert says.lower() in answer.headline.lower()
    assert "100 40" not in answer.headline
    assert (answer.private, table.moves) == (True, [])


async def test_a_mended_lines_button_attacks_once_and_goes_stale(table):
    await table.begin(position=board({**ASIA, "China": (1, 50)}))
    which = await table.say("/attack china retreat 58")
    assert list(which.buttons) == ["siam china retreat 58"]
    assert "after" not in which.headline
    await table.press(which, "siam")
    assert "moved on" in (await table.club.press_late(which, "siam china retreat 58")).headline
    assert table.moves == ["seat 0 attack Siam > China; retreat 58"]


async def test_nobody_else_can_move_or_use_the_controls(club, table):
    turn = await table.begin(position=board(ASIA))
    for player in club.bob, club.join("Mod", administrator=True):
        for answer in (
            await table.say("/attack siam china", player),
            await table.say("/done", player),
            await table.press(turn, "End turn", player),
            await table.pick(turn, "Attack", "", player),
        ):
            assert (answer.private, "It is 🔺\xa0Ann's turn." in answer.headline) == (True, True)
        assert not (await table.say("/map", player)).menus
    assert table.moves == []


async def test_a_stale_control_changes_nothing_and_brings_fresh_ones(table):
    turn = await table.begin(position=board(ASIA))
    await table.pick(turn, "Attack", "Siam 60 → China")
    stale = await table.club.press_late(turn, "End turn")
    assert (stale.private, "moved on" in stale.headline, len(table.moves)) == (True, True, 1)
    await table.press(stale, "End turn")
    assert table.moves[-1] == "seat 0 done"


async def test_a_control_of_an_erased_game_does_nothing_to_the_next(club, table):
    old = await table.begin(position=board(ASIA))
    owner = club.join("Owner", manage_guild=True)
    await club.press(await club.say("/forget server", owner), "Erase the log", owner)
    assert club.sql("SELECT * FROM seats") == []
    await table.begin(position=board(ASIA))
    assert "is over" in (await club.press_late(old, "End turn")).headline


async def test_the_turns_message_says_why_so_many_armies(table):
    australia = dict.fromkeys(CLASSIC_MAP.continent("Australia").territories, (1, 2))
    await table.begin(position=board({**ASIA, **australia}, rest=2))
    turn = (await table.say("/done")).then
    assert "**5** to place" in turn.headline
    assert "3 for 4 territories, 2 for Australia" in turn.text


async def test_the_turn_goes_on_in_text_if_the_map_cannot_be_drawn(table, monkeypatch, caplog):
    monkeypatch.setattr("bot.views.map.picture.png", lambda *_: 1 / 0)
    turn = await table.begin(position=board(ASIA))
    assert ("Siam 60" in turn.text, "Attack…" in turn.menus) == (True, True)
    caplog.clear()


async def test_the_map_looks_back_a_turn_at_a_time_and_can_be_shared(club, table, maps):
    await table.begin()
    after = [table.position]
    for turn in 2, 3, 4:
        await table.play(lambda position, turn=turn: position.turn.number == turn)
        after.append(table.position)
    await table.play(lambda position: not position.turn.to_place)
    seen = await table.say("/map turn 2")
    assert (seen.private, maps[-1]) == (True, after[2])
    for label, shown in ("◀", after[1]), ("◀", after[0]), ("▶", after[1]):
        seen = await table.press(seen, label)
        assert maps[-1] == shown
    shared = await table.press(seen, "Share")
    assert (shared.private, shared.buttons, maps[-1]) == (False, {}, after[1])
    now = await table.press(await table.say("/map 3"), "▶")
    assert ("End turn" in now.buttons, "▶" in now.buttons, maps[-1]) == (
        True,
        False,
        table.position,
    )


async def suggested(table, typed, player=None):
    command, _, line = typed.removeprefix("/").partition(" ")
    choices = await (player or table.mover).autocomplete(table.channel, command, "line", line)
    assert all(c["name"] == c["value"] for c in choices if not c["name"].startswith("⚠"))
    return [
        choice["name"][:1] if choice["name"][0] == "⚠" else choice["name"] for choice in choices
    ]


async def test_autocomplete_lists_only_legal_moves_after_what_was_typed(club, table):
    held = {"Siam": (0, 6), "India": (0, 1), "China": (1, 4)}
    await table.begin(position=board(held, [["Peru", "wild", "Siam"], [], []], to_place=3))
    assert await suggested(table, "/place") == ["⚠", "siam", "india"]
    assert (await suggested(table, "/place 1 siam, 2 i"))[1:] == ["1 siam, 2 india"]
    assert await suggested(table, "/attack") == ["⚠"]
    assert await suggested(table, "/cards") == ["hand", "trade", "4", "inf inf cav + 3", "set 7"]
    assert await suggested(table, "/cards trade") == ["trade", "trade siam, peru, wild"]
    assert await suggested(table, "/cards trade", club.bob) == ["⚠"]
    await table.say("/place siam")
    assert await suggested(table, "/attack") == ["⚠", "siam 9 > indonesia 1", "siam 9 > china 4"]
    assert await suggested(table, "/battle ch") == ["ch", "siam 9 > china 4"]
    assert (await suggested(table, "/attack siam indonesia"))[1:] == [
        "siam indonesia > new guinea",
        "siam indonesia > western australia",
    ]
    assert await suggested(table, "/move") == ["⚠", "8 siam india"]
    assert await suggested(table, "/move 5") == ["⚠", "5 siam india"]
    out_of_turn = await suggested(table, "/attack", club.bob)
    assert out_of_turn[:2] == ["⚠", "100 40"] and not any("siam" in line for line in out_of_turn)


async def test_every_example_works(table):
    hand = ["Peru", "Siam", "wild", "Brazil", "Egypt", "wild"]
    start = board(ASIA, [hand, [], []], to_place=5)
    await table.begin(position=replace(start, turn=replace(start.turn, number=13)))
    lines = ["/cards trade peru, siam, wild", "/cards trade", "/place 3 siam, 2 india"]
    lines += ["/game undo", "/place siam", "/attack siam china", "/move 3", "/move 5 siam india"]
    for count, line in enumerate(lines, 1):
        check(await table.say(line))
        assert len(table.moves) == count
    rest = set(ON_A_BOARD) - set(lines)
    for line in sorted(line for line in rest if line.startswith(("/cards", "/map"))):
        check(await table.say(line))


async def test_the_largest_board_fits_discords_limits(club, table):
    """Every other territory is one player's, and the names are the longest, full of markup."""
    held = {name: (int(n % 4 == 0), 9999 - n) for n, name in enumerate(CLASSIC_MAP.territories)}
    held["Siam"] = (2, 9999)
    players = [club.join("_*`" * 10 + str(n)) for n in range(3)]
    turn = await table.begin(position=board(held, to_place=500), players=players)
    offered = [o["value"] for p, m in turn.menus.items() if "all" in p for o in m["options"]]
    assert len(set(offered)) == len(table.position.territories(0)) > 25
    counts = (await table.pick(turn, "Place some", "")).menus["Place…"]["options"]
    assert [counts[0]["label"], counts[-1]["label"], len(counts)] == ["1", "500", 25]
    attack = await table.pick(await table.pick(turn, "Place all", ""), "Attack", "")
    for answer in attack, await table.say("/map"), await table.say("/game status"):
        assert re.search(r"\\_\\\*", answer.text)
        check(answer)

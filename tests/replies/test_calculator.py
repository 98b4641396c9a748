"""The questions of a turn that is played elsewhere: keeping it, cards, and a battle's luck."""

from itertools import permutations

import pytest

from engine import parse_attack
from tests import oracles
from tests.bot.club import asker
from tests.engine.test_keeping import slowly
from tests.replies.figures import win


@pytest.mark.parametrize(
    ("typed", "key", "figure"),
    [
        ("/cards 3", "chance", 0.422833),
        ("/cards 4", "chance", 0.816996),
        ("/cards 6", "chance", 0.504589),
        ("/cards 7", "chance", 0.971475),
        ("/cards inf inf cav", "chance", 0.682927),
        ("/cards 2 infantry, 1 horse", "chance", 0.682927),
        ("/cards inf inf cav + 3", "chance", 0.428143),
        ("/cards inf inf cav no wilds", "chance", 26 / 39),
        ("/cards cav cav cav", "chance", 1),
        ("/cards set 7", "worth", 20),
        ("/cards set after 25", "worth", 30),
        ("/cards next set after 12", "worth", 15),
        ("/cards after 4", "worth", 6),
        ("/odds 30 v 12 hold 20", "win", 0.389295),
        ("/odds 25 4,3,2 hold 15", "win", 0.463425),
        ("/hold 15 against 25", "win", 0.049520),
        ("/luck 20 v 15 left 1 v 7", "chance", 0.028417),
        ("/need 12 hold 20 80%", "needed", {"80%": 41}),
        ("/odds 30 v 12 then he hits back with 20", "win", 0.389295),
        ("/odds 30 v 12 then he attacks with 20", "win", 0.389295),
        ("/odds two sets from 6 cards", "chance", 0.504589),
    ],
)
async def test_the_reference_figures_are_in_the_data(club, typed, key, figure):
    reply = await asker(club.store)(typed)
    assert reply.data[key] == pytest.approx(figure, abs=5e-7)
    assert club.count() == 0


@pytest.mark.parametrize(
    ("typed", "offers"),
    [
        ("/odds 20+10 cards v 24", ["30 v 24"]),
        ("/need 12 3 3 1 at 75", ["12 3 3 1 at 75%"]),
        ("/odds 33 vs 25 over 11 terts", ["33 vs 25 over 11 terrs"]),
        ("/hold 15 v 25", ["15 against 25", "25 against 15"]),
        ("/hold 15 capital v 25 bb", ["15 capital against 25 bb", "25 against 15 capital bb"]),
        ("/hold 18 against 10+15 cards bb", ["18 against 25 bb"]),
        ("/hold 12 against 9 and 7", ["12 against 9 + 7"]),
        ("/hold 12 against 9,7", ["12 against 9 + 7"]),
        ("/hold 12 v 9+7", ["12 against 9+7"]),
        ("/hold 11 and 8", ["11 + 8"]),
        ("/hold 25 with 15", ["25 against 15", "15 against 25"]),
        ("/need 20 v 15 bb", ["15 bb"]),
        ("/attack 10 v 5 for Zed", ["10 v 5 for @Zed"]),
        ("/hold 30,100 against 120", ["30, 100 against 120", "30100 against 120"]),
        ("/need 12 move 10 hold 8", ["12 hold 8"]),
        ("/odds 12+8 v 15 hold 9", ["12+8 v 15"]),
        ("/cards infantyr cav", ["infantry cav"]),
        ("/cards 3 sets from 6 cards", ["6"]),
        ("/luck 9 v 6 left 3 v 2", ["9 v 6 left 3 v 2 retreat 3", "9 v 6 left 3 v 2 keep 3"]),
    ],
)
async def test_a_line_with_a_doubt_is_one_true_offer_away(club, typed, offers):
    answer = await club.say(typed)
    assert list(answer.buttons) == offers
    assert "**" in (await club.press(answer, offers[0])).text  # an answer leads with its figure


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("/odds 25+14 v 22 on 8 territories", "From totals I work with one stack"),
        ("/odds 30 v 12 hold 1", "1 army cannot attack"),
        ("/odds 3001 v 12 hold 20", "stacks of up to 3,000"),
        ("/odds 30 v 12 hold 20 zombies", "can't be `zombies`"),
        ("/need 12 hold 1001", "up to 1,000"),
        ("/cards 16", "1 to 15 cards"),
        ("/cards 999999 inf", "1 to 15 cards"),
        ("/cards wild no wilds", "no wild cards"),
        ("/cards set 0", "counted from 1"),
        ("/cards set after 23", "what the last set was worth"),
        ("/cards set before 25", "can't"),
        ("/odds 30 v 12 move 2 hold 8", "`move 3` or more"),
        ("/hold 3,10 against 25 capital", "`capital` goes after the count"),
        ("/hold 12 against 9+1", "1 army cannot attack"),
        ("/hold 12 against 900+101", "at most 1,000 armies a side"),
        ("/cards", "For a game played elsewhere"),
        ("/luck 20 v 15", "what each side had left"),
        ("/luck 20 v 15 left 0 v 7", "at least 1"),
        ("/luck 20 v 15 left 1 v 7 bb", "Balanced Blitz never gives that ending"),
        ("/luck 20 v 15 retreat 5 left 5 v 7", "No run of these dice ends there"),
        ("/attack 30 v 12 hold 20", "hold"),
    ],
)
async def test_bad_input_names_its_cause(club, typed, cause):
    reply = await asker(club.store)(typed)
    assert reply.is_error
    assert cause in reply.headline
    assert club.count() == 0


async def test_keeping_gives_both_steps_and_a_capital_changes_sides(reply):
    attack = parse_attack("16 v 4 capital")
    take, both = slowly(attack, 12)
    first, taking, keeping, *rest = await reply("/odds 16 v 4 capital hold 12")
    assert first == f"{both:.1%} to take it and keep it · 16 v 4 capital"
    assert taking.startswith(f"Take it: {take:.1%}. You usually move in")
    assert keeping == f"Then keep it against 12, defending with capital: {both / take:.1%}."
    assert "buttons: Attack, Balanced Blitz, Share" in rest


async def test_need_with_hold_is_the_fewest_that_do_both(reply):
    chances = {armies: slowly(parse_attack(f"{armies} 3"), 6)[1] for armies in range(2, 20)}
    fewest = min(armies for armies, chance in chances.items() if chance >= 0.7)
    first, second, *_ = await reply("/need 3 hold 6 70%")
    assert first == f"{fewest} armies for 70% to take 3 and keep it against 6"
    assert f"with {fewest - 1}, {chances[fewest - 1]:.1%}" in second


async def test_hold_against_is_from_the_defenders_side(reply):
    fewest = next(n for n in range(1, 30) if 1 - win(f"12 leader {n} capital") >= 0.8)
    lines = await reply("/hold 9 capital against 12 leader")
    chance = 1 - win("12 leader 9 capital")
    assert lines[0] == f"{chance:.1%} to hold · 9 capital against 12 leader"
    assert f"It takes {fewest} defenders for 80%." in lines


async def test_moving_in_only_some(reply):
    take, both = slowly(parse_attack("16 v 4"), 8, move=6)
    first, taking, *_ = await reply("/odds 16 v 4 move 6 hold 8")
    assert first == f"{both:.1%} to take it and keep it · 16 v 4"
    assert taking.startswith(f"Take it: {take:.1%}. You move in 6,")


def outlasts(held, stacks):
    """The chance to hold against each of these attackers' lines in turn."""
    standing = {held: 1.0}
    for line in stacks:
        before, standing = standing, dict.fromkeys(range(1, held + 1), 0.0)
        for defenders, share in before.items():
            attack = parse_attack(line.format(defenders))
            endings = oracles.plain_endings(attack, attack.path[0], {attack.fighters: 1.0})
            for (_, left), p in endings.items():
                if left:
                    standing[left] += share * p
    return sum(standing.values())


@pytest.mark.parametrize(
    ("typed", "held", "stacks"),
    [
        ("12 against 9+7", 12, ["9 v {}", "7 v {}"]),
        ("12 against 7+9 bb", 12, ["9 v {} bb", "7 v {} bb"]),
        ("6 against 3 leader+7 capital", 6, ["3 leader v {} capital", "7 v {} capital"]),
    ],
)
async def test_several_stacks_attack_in_the_order_worst_for_the_defender(club, typed, held, stacks):
    worst = min(outlasts(held, order) for order in permutations(stacks))
    reply = await asker(club.store)(f"/hold {typed}")
    assert reply.data["win"] == pytest.approx(worst, abs=1e-11)
    assert reply.headline.startswith(f"**{worst:.1%}** to hold")


@pytest.mark.parametrize(
    ("typed", "aim", "stacks"),
    [
        ("9+7", 0.8, ["9 v {}", "7 v {}"]),
        ("against 4 + 3 99.9%", 0.999, ["4 v {}", "3 v {}"]),
        ("5 leader+7 capital bb 95%", 0.95, ["5 leader v {} capital bb", "7 v {} capital bb"]),
    ],
)
async def test_the_garrison_against_several_stacks_is_the_fewest_that_will_do(
    club, typed, aim, stacks
):
    answer = await club.say(f"/hold {typed}")
    count = int(answer.headline.split()[0].strip("*"))
    fewer, enough = (min(outlasts(n, o) for o in permutations(stacks)) for n in (count - 1, count))
    assert fewer < aim <= enough
    assert answer.headline in (await club.press(answer, "Share")).headline


async def test_several_stacks_are_also_told_as_the_one_that_may_have_been_meant(club):
    answer = await club.say("/hold 20 against 12+7+10")
    assert f"one stack of 29, your chance is {1 - win('29 v 20'):.1%}" in answer.text


async def test_a_chain_holds_unless_its_last_territory_falls(club):
    held = [1 - win(f"14 v {path}") for path in ("3", "3,2 capital", "3,2 capital,6")]
    reply = await asker(club.store)("/hold 3,2 capital,6 against 14")
    assert reply.data["held"] == pytest.approx(held, abs=1e-11)
    assert reply.headline == f"**{held[-1]:.1%}** to hold the last · 3, 2 capital, 6 against 14"
    too_few = await asker(club.store)("/hold 1,1,1 against 3")
    assert too_few.headline.startswith("**Certain** to hold the last")


async def test_two_stacks_on_a_path_are_told_to_wear_the_first_territory_down(reply):
    softening = parse_attack("9 v 6 down to 2 defenders")
    endings = oracles.plain_battle(softening, softening.path[0], {8: 1.0})
    chance = sum(p * win(f"12 {left},3,2") for (_, left), p in endings.items())
    lines = await reply("/odds 12+9 v 6,3,2")
    assert (
        "Better, if you can roll round by round: attack with the 9 until 2 or fewer defend, "
        f"then take it with the 12. That gives {chance:.1%}."
    ) in lines


async def test_totals_with_a_capital_say_where_it_stands(reply):
    ways = ["1 capital,2", "2 capital,1", "1,2 capital", "2,1 capital"]
    chances = sorted(win(f"7 {way}") for way in ways)
    lines = await reply("/odds 7 v 3 on 2 territories capital")
    assert lines[0].startswith(f"{chances[0]:.1%} to {chances[-1]:.1%} to take them all")
    assert "the capital with" in lines[2]


async def test_cards_say_what_follows(reply):
    assert (await reply("/cards 3"))[:3] == [
        "42.3% that 3 cards hold a set",
        "With one card more: 81.7%.",
        "Nobody has to trade before they hold 5.",
    ]
    assert (await reply("/cards inf inf cav + 3"))[:3] == [
        "42.8% for 2 sets from 2 infantry, 1 cavalry and 3 more cards",
        "A set is certain.",
        "Whoever comes to 6 by putting a player out must trade at once, down to 4 or fewer.",
    ]
    mean = (4 * 12 + 10 * 14 + 10 * 2) / 41  # the next card is infantry, artillery or wild
    assert f"With fixed sets it is worth {mean:.1f} armies on average." in await reply(
        "/cards inf inf cav fixed"
    )
    assert (await reply("/cards set 5"))[:2] == [
        "Set 5 is worth 12 armies",
        "The next are worth 15, 20, 25 and 30.",
    ]


async def test_cards_are_answered_beside_a_board_and_at_it(club, table, reply):
    await table.begin()
    for player in club.join("Zed"), table.mover:
        assert (await reply("/cards 4", player))[0] == "81.7% that 4 cards hold a set"
        assert (await reply("/cards inf inf cav", player))[0].startswith("68.3%")
    assert (await reply("/cards", table.mover))[0] == "You hold no cards"


async def test_luck_says_which_way_it_went(reply):
    assert (await reply("/luck 20 v 15 left 1 v 7"))[:2] == [
        "2.8% for an ending so bad · 20 v 15 left 1 v 7",
        "The attacker was unlucky: about 1 battle in 35.",
    ]
    flawless = (2890 / 7776) ** 2
    assert (await reply("/luck 9 v 4 left 9 v 0"))[:2] == [
        f"{flawless:.1%} for an ending so good · 9 v 4 left 9 v 0",
        "The attacker was lucky: about 1 battle in 7.",
    ]
    assert (await reply("/luck 20 v 15 left 8 v 0"))[1] == "That is ordinary."


@pytest.mark.parametrize(
    "typed",
    [
        "/odds 30 leader v 5, 120 keep 3 hold 20 d8 risiko",
        "/need 12 capital hold 20 90%",
        "/hold 15 capital against 25 leader",
        "/hold 3 capital, 100 against 90 keep 2",
        "/hold 5,4 against 9 leader+7",
        "/odds 30 v 12 move 10 hold 8",
        "/luck 20 v 15 left 8 v 0 keep 3",
        "/odds 9+7 v 5,2",
        "/need 9 on 3 territories capital",
    ],
)
async def test_the_switch_and_share_ask_the_same_question(club, typed):
    answer = await club.say(typed)
    headline = answer.headline
    assert (await club.press(answer, "Share")).headline == headline
    other = await club.press(await club.say(typed), "Balanced Blitz")
    assert other.headline == (await club.say(f"{typed} bb")).headline != headline

import re
from dataclasses import replace

from bot.views.map import Overlay, board_lines, look, map_chart, standing_lines
from engine.board import CLASSIC_MAP, Conquest, Options, Phase, Recap, Victory, WonBy
from engine.grammar.board.names import names_of
from tests.bot.views.map.pictures import NAMES, arranged, dealt

EVERYWHERE = CLASSIC_MAP.territories
AUSTRALIA = CLASSIC_MAP.continent("Australia").territories


def cornered():
    """Bob has Australia, Peru is neutral, and Ann, who is to play, has the rest."""
    owners = {**dict.fromkeys(EVERYWHERE, 0), **dict.fromkeys(AUSTRALIA, 1), "Peru": None}
    position = arranged(dealt(2), owners, {**dict.fromkeys(EVERYWHERE, 1), "Indonesia": 30})
    return replace(position, order=(0, 1), turn=replace(position.turn, number=9, seat=0))


def test_alt_text_says_whose_turn_who_has_what_and_what_changed():
    recap = Recap(8, 1, (Conquest("New Guinea", "Indonesia", 1, 0),), {})
    alt = map_chart(replace(cornered(), last_turn=recap), NAMES).alt
    assert alt.startswith("Map of turn 9: Ann to play. Ann (red): 37 territories, 37 armies, +32 a")
    assert "Round 1; next set 4 armies." in alt
    assert "Bob (blue): 4 territories, 33 armies, +5 a turn; holds Australia." in alt
    assert "Neutral (grey): 1 territory, 1 army." in alt
    assert "Bob took Indonesia last turn. Largest stacks: Indonesia 30 (Bob)," in alt


def test_alt_text_names_the_winner_and_who_is_out():
    position = arranged(cornered(), dict.fromkeys(EVERYWHERE, 1))
    seats = (replace(position.seats[0], out=True), position.seats[1])
    over = replace(position, seats=seats, turn=replace(position.turn, phase=Phase.OVER))
    assert map_chart(over, NAMES).alt.startswith("Map of turn 9: Bob has won. Ann (red): out.")


def test_alt_text_and_lines_give_the_round_incomes_and_who_holds_each_capital():
    options = Options(rounds=15, capitals=True)
    position = replace(cornered(), options=options, round=5, capitals=("Siam", "Japan"))
    facts = "Round 5 of 15; next set 4 armies; to win, hold your capital and 1 other."
    assert board_lines(position)[:2] == [
        f"{facts} 🔺 +32 a turn, 2 of 2 capitals 🔷 +5 a turn, 0 of 2 capitals",
        "Capitals: 🔺 Siam, 🔷 Japan (held by 🔺).",
    ]
    alt = map_chart(replace(position, capitals=("Peru", "Japan")), NAMES).alt
    assert f"{facts} Capitals: red Peru (now neutral), blue Japan (held by red)." in alt


def test_a_finished_game_says_how_it_was_won_in_place_of_what_is_to_come():
    over = replace(cornered(), round=15, result=Victory(1, WonBy.ROUNDS, (1, 0)))
    assert board_lines(over)[0] == "Round 15; won at the round limit."
    assert "Bob has won" in map_chart(over, NAMES).alt


def test_alt_text_gives_the_route():
    alt = map_chart(cornered(), NAMES, Overlay([("Siam", "Indonesia")], {"Siam": 12})).alt
    assert "Place 12 on Siam. Arrows: Siam to Indonesia." in alt


def test_alt_text_fits_in_whole_sentences_at_its_longest():
    position = arranged(dealt(), armies=dict.fromkeys(EVERYWHERE, 123_456))
    route = Overlay(CLASSIC_MAP.borders, dict.fromkeys(EVERYWHERE, 1000))
    alt = map_chart(position, ["🎲" * 100] * 6, route).alt
    assert 700 < len(alt.encode("utf-16-le")) // 2 <= 1024 and alt.endswith(".")


def test_standings_go_in_turn_order():
    assert standing_lines(replace(cornered(), order=(1, 0)), NAMES) == [
        "🔷 Bob: 4 territories, 33 armies",
        "🔺 Ann: 37 territories, 37 armies",
        "⚫ Neutral: 1 territory, 1 army",
    ]


def test_the_whole_board_can_be_read_back_from_its_lines():
    for position in (dealt(2), dealt(6)):
        seats = {look(seat).emoji: seat for seat in (*position.order, None)}
        emoji = "".join(seats)
        read = {
            names_of(CLASSIC_MAP).whole_territory(label): (seats[mark], int(armies))
            for line in board_lines(position)[1:]
            for mark, holdings in re.findall(f"([{emoji}]) ([^{emoji}]+)", line)
            for label, armies in re.findall(r"([A-Z][^,\d]+) (\d+)", holdings)
        }
        assert read == {name: (position.owners[name], position.armies[name]) for name in EVERYWHERE}


def test_alt_text_cuts_long_names_and_lists_and_gives_the_four_largest_stacks():
    position = arranged(cornered(), armies={"Peru": 9, "Ural": 8, "Japan": 7, "Egypt": 6})
    names = ["A" * 20, "B" * 21]
    for count, more in (6, "."), (7, " and 1 more."):
        alt = map_chart(position, names, Overlay(placing=dict.fromkeys(EVERYWHERE[:count], 2))).alt
        assert f"Place {', '.join(f'2 on {name}' for name in EVERYWHERE[:6])}{more}" in alt
    assert alt.endswith(
        f"Largest stacks: Indonesia 30 ({'B' * 19}…), Peru 9 (Neutral), "
        f"Ural 8 ({'A' * 20}), Japan 7 ({'A' * 20})."
    )

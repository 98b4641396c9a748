"""Lines as players type them."""

import pytest

from engine import RiskError
from engine.board import CLASSIC_MAP, Fortify, Invade, MoveIn, Place, Trade
from engine.grammar.board.attack_lines import parse_invade
from engine.grammar.board.move_lines import parse_move
from engine.grammar.board.names import names_of
from engine.grammar.board.place_lines import parse_place
from engine.grammar.board.trade_lines import parse_trade
from tests.engine.board.positions import board, play

HELD = {"Siam": (0, 10), "India": (0, 3), "Indonesia": (1, 5)}
ATTACKING = board(HELD)
PLACING = board(HELD, [("Alaska", "Ontario", "wild"), (), ()], to_place=5)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("kam", "Kamchatka"),
        ("w aus", "Western Australia"),
        ("E. US", "Eastern United States"),
        ("RUSSIA", "Ukraine"),
        ("Québec", "Quebec"),
        ("india", "India"),
        ("uk", "Great Britain"),
    ],
)
def test_names(typed, name):
    assert [named.territory() for named in names_of(CLASSIC_MAP).in_line(typed)] == [name]


@pytest.mark.parametrize(
    "line",
    [
        "siam indonesia",
        "Siam 10 -> Indonesia 5",
        "indo",
        "indonesia from siam # go",
        "siam→indo @bob",
        "southeast asia to indonesia",
        "5 indonesia from 10 siam",
    ],
)
def test_ways_to_write_one_attack(line):
    assert parse_invade(line, ATTACKING, 0) == Invade(0, "Siam", ("Indonesia",))


@pytest.mark.parametrize(
    ("parse", "position", "line", "move"),
    [
        (
            parse_invade,
            ATTACKING,
            "siam indo n guinea keep 4",
            Invade(0, "Siam", ("Indonesia", "New Guinea"), 4),
        ),
        (
            parse_invade,
            ATTACKING,
            "siam indo with 2 dice",
            Invade(0, "Siam", ("Indonesia",), dice=2),
        ),
        (parse_place, PLACING, "siam", Place(0, (("Siam", 5),))),
        (parse_place, PLACING, "siam 3", Place(0, (("Siam", 3),))),
        (parse_place, PLACING, "3 siam, 2 india", Place(0, (("Siam", 3), ("India", 2)))),
        (
            parse_place,
            PLACING,
            "siam 1 and the rest on india",
            Place(0, (("Siam", 1), ("India", 4))),
        ),
        (parse_move, ATTACKING, "5 siam india", Fortify(0, "Siam", "India", 5)),
        (parse_move, ATTACKING, "to india from siam", Fortify(0, "Siam", "India", 9)),
        (
            parse_move,
            play(board({"Siam": (0, 50)}), Invade(0, "Siam", ("China",)))[0],
            "3",
            MoveIn(0, 3),
        ),
        (parse_trade, PLACING, "", Trade(0, ("Alaska", "Ontario", "wild"))),
        (parse_trade, PLACING, "ont, alas, wild", Trade(0, ("Ontario", "Alaska", "wild"))),
    ],
)
def test_lines_become_moves(parse, position, line, move):
    assert parse(line, position, 0) == move


@pytest.mark.parametrize(
    ("parse", "position", "line", "mended"),
    [
        (parse_invade, ATTACKING, "china keep 2", ("siam china keep 2", "india china keep 2")),
        (parse_invade, ATTACKING, "siam indo kep 4 # go", ("siam indo keep 4 # go",)),
        (parse_invade, ATTACKING, "siam 5 indonesia 10", ("siam indonesia",)),
        (parse_invade, ATTACKING, "siam indonsia", ("siam indonesia",)),
        (parse_invade, ATTACKING, "siam indo new guinia", ("siam indo new guinea",)),
        (parse_invade, ATTACKING, "siam ind", ("siam indonesia",)),
        (parse_invade, ATTACKING, "indonesia siam", ("siam indonesia",)),
        (parse_invade, ATTACKING, "siam indo dice 3v1", ()),
        (parse_invade, ATTACKING, "siam indo guinea", ("siam indo new guinea",)),
        (parse_place, PLACING, "3", ("3 siam", "3 india")),
        (parse_place, PLACING, "9", ("5 siam", "5 india")),
        (parse_place, PLACING, "", ("5 siam", "5 india")),
        (parse_move, ATTACKING, "india", ("siam india", "india siam")),
        (parse_place, PLACING, "siam 3 india", ("siam 3",)),
        (parse_place, PLACING, "4 siam 4 india", ("4 siam, 1 india",)),
        (parse_move, ATTACKING, "10 siam india", ("9 siam india",)),
    ],
)
def test_a_doubtful_line_is_offered_back_mended(parse, position, line, mended):
    with pytest.raises(RiskError) as error:
        parse(line, position, 0)
    assert error.value.examples == mended


@pytest.mark.parametrize(
    ("target", "cause"), [("brazil", "an army to spare"), ("japan", "borders")]
)
def test_a_target_out_of_reach_says_why(target, cause):
    with pytest.raises(RiskError, match=cause):
        parse_invade(target, board({**HELD, "Peru": (0, 1)}), 0)


def test_moving_in_may_name_the_territory_just_taken_and_no_other():
    taken, _ = play(board({"Siam": (0, 8)}), Invade(0, "Siam", ("China",)))
    assert parse_move("4 china", taken, 0) == MoveIn(0, 4)
    with pytest.raises(RiskError, match="Name the two territories"):
        parse_move("4 siam", taken, 0)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("siam indo n guinea indo", "Indonesia is on the path twice"),
        ("siam indo n guinea retreat 3", "one territory, not a path"),
    ],
)
def test_a_path_that_cannot_be_taken_says_why(line, cause):
    with pytest.raises(RiskError, match=cause):
        parse_invade(line, ATTACKING, 0)


def test_an_error_lists_what_it_could_be():
    with pytest.raises(RiskError, match="could be India or Indonesia"):
        parse_invade("siam ind", ATTACKING, 0)
    with pytest.raises(RiskError, match=r"Siam \(10\) or India \(3\)"):
        parse_invade("china", ATTACKING, 0)


def test_a_territory_with_no_count_needs_some_left_over():
    with pytest.raises(RiskError, match="none of your 5 for India"):
        parse_place("5 siam, india", PLACING, 0)


@pytest.mark.parametrize(
    ("line", "names"),
    [("new guinea", 1), ("new-guinea", 1), ("w. aus", 1), ("west, aus", 2), ("north 3 africa", 2)],
)
def test_a_name_runs_over_spaces_dots_and_hyphens_but_not_over_commas_or_counts(line, names):
    assert len(names_of(CLASSIC_MAP).in_line(line)) == names

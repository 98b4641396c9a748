"""Teams, and games with no cards. Seats 0 and 1 play 2 and 3."""

from dataclasses import replace

import pytest

from engine import RiskError
from engine.board import (
    CLASSIC_MAP,
    Done,
    Fortify,
    Invade,
    Options,
    Place,
    Resign,
    Symbol,
    Trade,
    Victory,
    attack_of,
    capital_targets,
    chance_of_set,
    concession,
    deal,
    legal_moves,
    ranking,
    read_options,
)
from tests.engine.board.positions import SEED, board, play

AUSTRALIA = CLASSIC_MAP.continent("Australia").territories
A_SET = ("Alaska", "Alberta", "Western United States")


def two_a_side(held, hands=((),) * 4, rest=2, **others):
    return board(held, hands, rest=rest, teams="2v2", **others)


@pytest.mark.parametrize(
    ("teams", "sides"),
    [
        ("2v2", ((0, 1), (2, 3))),
        ("3v3", ((0, 1, 2), (3, 4, 5))),
        ("2v2v2", ((0, 1), (2, 3), (4, 5))),
    ],
)
def test_partners_sit_together_and_the_sides_take_turns(teams, sides):
    side_of = {seat: number for number, side in enumerate(sides) for seat in side}
    starts = [deal(CLASSIC_MAP, len(side_of), SEED, n, Options(teams=teams)) for n in range(30)]
    assert {start.order[0] for start in starts} == set(side_of)
    for start in starts:
        playing = [side_of[seat] for seat in start.order]
        assert (start.teams, sorted(start.order)) == (sides, sorted(side_of))
        assert playing == playing[: len(sides)] * len(sides[0])


@pytest.mark.parametrize(
    ("teams", "armies"), [("2v2", [30, 31, 30, 31]), ("3v3", [20] * 6), ("2v2v2", [20] * 6)]
)
def test_only_at_two_a_side_does_the_second_side_start_with_more(teams, armies):
    start = deal(CLASSIC_MAP, len(armies), SEED, 0, Options(teams=teams))
    assert [start.total_armies(seat) for seat in start.order] == armies


def test_without_teams_every_seat_stands_alone():
    start = deal(CLASSIC_MAP, 4, SEED, 0)
    assert (start.teams, start.side(1), start.friends(0, 1), start.winners) == ((), (1,), False, ())


def test_teams_need_their_seats_and_no_missions():
    with pytest.raises(RiskError, match="2v2 game takes 4 players, not 5"):
        deal(CLASSIC_MAP, 5, SEED, 0, Options(teams="2v2"))
    with pytest.raises(RiskError, match="a side wins together"):
        Options(teams="2v2", missions=True)
    with pytest.raises(RiskError, match="`2v2`, `3v3` or `2v2v2`"):
        Options(teams="1v3")


def test_the_options_have_one_line():
    line = "board dice 2v2 24h no advice no cards teams 2v2v2"
    options = read_options(line)
    assert (options.teams, options.cards, options.rules.attack_dice) == ("2v2v2", False, 2)
    assert str(options) == line


def test_partners_cannot_attack_each_other_even_along_a_path():
    position = two_a_side({"Siam": (0, 9), "Indonesia": (1, 1), "Mongolia": (1, 1)})
    attacked = {move.targets for move in legal_moves(position) if isinstance(move, Invade)}
    assert attacked == {("China",), ("India",)}
    for targets in ("Indonesia",), ("China", "Mongolia"):
        with pytest.raises(RiskError, match="partners can't attack each other"):
            play(position, Invade(0, "Siam", targets))


def test_armies_placed_on_a_partners_land_are_the_partners():
    position = two_a_side({"Siam": (0, 1), "Peru": (1, 1)}, to_place=3)
    after, _ = play(position, Place(0, (("Peru", 3),)))
    assert (after.owners["Peru"], after.total_armies(1)) == (1, 4)
    assert legal_moves(position) == [Place(0, ((name, 3),)) for name in ("Siam", "Peru")]
    with pytest.raises(RiskError, match="your partner's"):
        play(after, Invade(0, "Peru", ("Brazil",)))
    with pytest.raises(RiskError, match="Brazil isn't yours"):
        play(position, Place(0, (("Brazil", 3),)))


def test_fortifying_goes_into_and_through_a_partners_land_but_not_from_it():
    position = two_a_side({"Siam": (0, 9), "India": (1, 5), "Middle East": (0, 1)})
    for target, armies in ("India", 13), ("Middle East", 9):
        assert play(position, Fortify(0, "Siam", target, 8))[0].armies[target] == armies
    with pytest.raises(RiskError, match="your partner's"):
        play(position, Fortify(0, "India", "Siam", 2))


@pytest.mark.parametrize(
    ("owners", "order", "paid"),
    [
        ((0, 1, 1, 1), (0, 2, 1, 3), [1]),
        ((0, 0, 1, 1), (0, 2, 1, 3), [0]),
        ((0, 0, 1, 1), (1, 2, 0, 3), [1]),
        ((0, 0, 0, 3), (0, 2, 1, 3), []),
    ],
)
def test_a_sides_continent_pays_whoever_has_most_or_else_the_earlier(owners, order, paid):
    held = {name: (owner, 1) for name, owner in zip(AUSTRALIA, owners, strict=True)}
    position = replace(two_a_side(held), order=order)
    assert [seat for seat in (0, 1, 3) if position.reinforcements(seat).total == 3 + 2] == paid


def test_partners_see_each_others_cards_and_rivals_do_not():
    position = two_a_side({"Siam": (0, 1)}, (("Peru",), A_SET, ("Japan",), ("Ural",)))
    for viewer, shown in (0, [0, 1]), (3, [2, 3]), (None, []):
        seen = position.seen_by(viewer)
        assert [seat for seat in range(4) if seen.hand(seat)[0].symbol != Symbol.HIDDEN] == shown
    assert chance_of_set(position, 1, viewer=0) == 1 > chance_of_set(position, 1, viewer=2)


def test_a_side_wins_together_with_a_partner_who_is_out():
    held = {"Siam": (0, 60), "Indonesia": (2, 1), "New Guinea": (3, 1), "Peru": (1, 1)}
    position, _ = play(two_a_side(held, rest=None), Resign(1))
    path = Invade(0, "Siam", ("Indonesia", "New Guinea", "Eastern Australia"))
    after, _ = play(position, path)
    assert (after.winners, after.result) == ((0, 1), Victory(0, "conquest", (0, 1, 3, 2)))
    assert len(attack_of(two_a_side(held, rest=None), path).path) == 2


def test_a_round_limit_counts_a_sides_armies():
    held = {"Siam": (0, 6), "Peru": (1, 7), "Ural": (2, 10), "Congo": (3, 2)}
    position = two_a_side(held, rest=None, rounds=1)
    last = replace(position, order=(2, 1, 3, 0))
    assert ranking(position) == (1, 0, 2, 3)
    assert play(last, Done(0))[0].winners == (0, 1)


def test_a_side_needs_every_capital_between_them():
    held = {"Siam": (0, 60), "Peru": (1, 1), "India": (2, 1), "China": (3, 1), "Ural": (3, 1)}
    position = replace(two_a_side(held), capitals=("Siam", "Peru", "India", "China"))
    assert capital_targets(position, 1)[0].territories == ("China", "India")
    one, _ = play(position, Invade(0, "Siam", ("India",)))
    both, _ = play(one, Invade(0, "India", ("China",)))
    assert (one.winners, both.winners, both.result.won_by) == ((), (0, 1), "capitals")


def test_a_side_that_concedes_in_the_last_turn_loses_however_far_ahead():
    held = {"Siam": (0, 1), "Peru": (1, 99), "Congo": (3, 1)}
    position = replace(two_a_side(held, rounds=1), order=(2, 1, 3, 0))
    assert play(position, *concession(position, 0))[0].winners == (2, 3)


def test_with_no_cards_a_conquest_earns_none():
    moves = Invade(0, "Siam", ("India",)), Done(0)
    for cards in True, False:
        after, outcome = play(board({"Siam": (0, 60)}, cards=cards), *moves)
        assert (len(after.hand(0)), outcome.drew_card) == (cards, cards)
    with pytest.raises(RiskError, match="no cards"):
        play(after, Trade(1, A_SET))

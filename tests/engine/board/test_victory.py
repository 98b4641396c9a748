"""The ways to win, row by row. Seat 0 is to move, and the order of play is 0, 1, 2 and so on."""

from dataclasses import asdict, replace
from itertools import islice

import pytest

from engine import Dice, RiskError
from engine.board import (
    CLASSIC_MAP,
    Done,
    Exit,
    Fortify,
    Headway,
    Invade,
    Mission,
    MoveIn,
    Options,
    Place,
    Resign,
    Skip,
    Targets,
    Trade,
    Undo,
    Victory,
    apply,
    attack_of,
    capital_headway,
    capital_targets,
    deal,
    legal_moves,
    mission_headway,
    mission_targets,
)
from tests.engine.board.positions import SEED, board, play
from tests.scripted import game, seed_of

TAKE = Invade(0, "Siam", ("Indonesia",))
TWENTY_FOUR, EIGHTEEN = Mission(territories=24), Mission(territories=18, armies_each=2)
HELD = {"Siam": (0, 60), "Japan": (2, 1)}
FOUR = [(), (), (), ()]


def lands(*continents):
    return [name for each in continents for name in CLASSIC_MAP.continent(each).territories]


def own(names, armies=1, seat=0):
    return dict.fromkeys(names, (seat, armies))


def with_missions(held, *missions, **more):
    """The seats that are given none must hold all 42 territories."""
    position = board(held, missions=True, **more)
    given = [*missions, *[Mission(territories=42)] * len(position.seats)]
    seats = (
        replace(seat, mission=mission, dealt_mission=mission)
        for seat, mission in zip(position.seats, given, strict=False)
    )
    return replace(position, seats=tuple(seats))


def with_capitals(held, *capitals, **more):
    position = board(held, [()] * len(capitals), capitals=True, **more)
    return replace(position, capitals=capitals)


def turn(seat, territory, armies=3):
    return Place(seat, ((territory, armies),)), Done(seat)


def test_the_last_one_in_wins_any_game_and_the_rest_finish_as_they_went_out():
    held = {"Siam": (0, 60), "Indonesia": (1, 1), "New Guinea": (2, 1), "Peru": (3, 1)}
    held["Western Australia"] = (1, 1)
    path = Invade(0, "Siam", ("Indonesia", "New Guinea", "Western Australia"))
    position = board(held, FOUR, rest=None, rounds=9)
    after, outcome = play(position, Resign(3), path)
    assert after.exits == (Exit(3, None, 1), Exit(2, 0, 1), Exit(1, 0, 1))
    assert (after.result, outcome.winner) == (Victory(0, "conquest", (0, 1, 2, 3)), 0)


def test_a_game_ends_when_its_last_round_does_and_no_turn_follows():
    position, _ = play(board(HELD, rounds=2), Done(0), Skip(1))
    assert (position.round, position.turn.seat) == (1, 2)
    position, _ = play(position, Skip(2), *turn(0, "Siam"), Skip(1))
    assert (position.round, position.result) == (2, None)
    after, outcome = play(position, *turn(2, "Japan"))
    assert after.result == Victory(0, "rounds", (0, 1, 2))  # 63 armies, to 40 and 4
    assert (after.round, after.turn.number, outcome.started, legal_moves(after)) == (2, 6, None, [])


@pytest.mark.parametrize(
    ("held", "order"),
    [
        ({"Siam": (0, 5), "Peru": (1, 6), "Japan": (2, 7)}, (2, 1, 0)),
        ({"Siam": (0, 6), "Peru": (1, 3), "Brazil": (1, 3), "Japan": (2, 6)}, (1, 0, 2)),
        ({"Siam": (0, 5), "Peru": (1, 6), "Japan": (2, 6)}, (1, 2, 0)),
    ],
    ids=["armies", "territories", "order of play"],
)
def test_the_round_limit_goes_by_armies_then_territories_then_the_order_of_play(held, order):
    after, _ = play(board(held, rest=None, rounds=1), Done(0), Skip(1), Skip(2))
    assert after.result.order == order


def test_a_whole_tie_goes_by_the_order_of_play_and_not_by_seat():
    position = board({"Siam": (0, 6), "Peru": (1, 6), "Japan": (2, 6)}, rest=None, rounds=1)
    assert play(replace(position, order=(2, 1, 0)), Done(0))[0].result.order == (2, 1, 0)


def test_the_last_round_ends_early_if_the_last_in_the_order_goes_out():
    position = board({"Siam": (1, 60), "Indonesia": (2, 1), "Peru": (0, 1)}, rest=0, rounds=1)
    attack = Place(1, (("Siam", 3),)), replace(TAKE, seat=1)
    position, _ = play(position, Done(0))
    for moves in attack, (attack[0], Resign(2)):
        going_on, _ = play(position, *moves)
        assert going_on.result is None
        assert play(going_on, Done(1))[0].result == Victory(1, "rounds", (1, 0, 2))
    assert play(position, Skip(1), Resign(2))[0].result == Victory(1, "rounds", (1, 0, 2))


def test_rounds_are_still_counted_once_the_first_in_the_order_is_out():
    position, _ = play(board(HELD, rounds=2), Resign(0))
    assert (position.round, position.turn.seat) == (1, 1)
    position, _ = play(position, Skip(1), Skip(2))
    assert (position.round, position.turn.seat, position.result) == (2, 1, None)
    assert play(position, Skip(1), Skip(2))[0].result == Victory(1, "rounds", (1, 2, 0))


def test_a_third_skip_in_the_very_last_turn_puts_the_leader_out_first():
    position = board({"Siam": (0, 1), "Japan": (2, 99)}, rounds=3)
    twice, _ = play(position, Done(0), Skip(1), Skip(2), Skip(0), Skip(1), Skip(2), Skip(0))
    due = twice.turn.to_place
    after, outcome = play(twice, *turn(1, "Peru", due), Skip(2))
    assert (outcome.left, after.result) == (2, Victory(1, "rounds", (1, 0, 2)))


@pytest.mark.parametrize(
    "pair",
    [
        ("Asia", "South America"),
        ("Asia", "Africa"),
        ("North America", "Africa"),
        ("North America", "Australia"),
    ],
)
def test_two_continents_win_with_their_last_territory(pair):
    last = lands(*pair)[-1]
    source = CLASSIC_MAP.neighbours[last][0]
    held = own(lands(*pair)) | {last: (1, 1), source: (0, 60), "Iceland": (2, 1)}
    position = with_missions(held, Mission(pair))
    assert play(position, Done(0))[0].result is None
    assert mission_targets(position, 0) == (Targets((last,), 1),)
    after, outcome = play(position, Invade(0, source, (last,)))
    assert (outcome.winner, after.result.won_by, after.hand(0)) == (0, "mission", ())


def test_a_third_continent_is_any_other_and_the_nearest_counts():
    mission = Mission(("Europe", "South America"), 1)
    held = own(lands("Europe", "South America", "Australia")) | HELD | {"Indonesia": (1, 1)}
    position = with_missions(held, mission)
    assert mission_headway(position, 0) == Headway(14, 15)
    assert [each.count for each in mission_targets(position, 0)] == [1, 6, 9, 11]
    assert play(position, Done(0))[0].result is None
    assert play(position, TAKE)[0].result.won_by == "mission"


def test_the_24th_territory_wins_and_a_path_goes_on_past_it_so_as_to_tell_nothing():
    held = own(lands("North America", "Europe", "Africa")) | HELD
    position = with_missions(held, TWENTY_FOUR)
    assert mission_headway(position, 0) == Headway(23, 24)
    (targets,) = mission_targets(position, 0)
    assert (len(targets.territories), targets.count) == (19, 1)
    path = replace(TAKE, targets=("Indonesia", "New Guinea"))
    assert len(attack_of(position, path).path) == 2
    assert play(position, TAKE)[0].winner == play(position, path)[0].winner == 0


SEVENTEEN = own(lands("North America", "Europe"), 2) | HELD


def test_18_with_two_armies_is_completed_by_placing_trading_fortifying_or_moving_in():
    held, cards = SEVENTEEN | {"India": (0, 1)}, ("India", "wild", "Peru")
    placing = with_missions(held, EIGHTEEN, to_place=3, hands=[cards, (), ()])
    assert mission_headway(placing, 0) == Headway(17, 18)
    assert play(placing, Place(0, (("Siam", 3),)))[0].result is None
    assert play(placing, Place(0, (("India", 1),)))[0].winner == 0
    assert play(placing, Trade(0, cards))[0].winner == 0
    attacking = with_missions(held, EIGHTEEN)
    assert play(attacking, Fortify(0, "Siam", "India", 59))[0].result is None
    after, outcome = play(attacking, Fortify(0, "Siam", "India", 1))
    assert (after.winner, after.turn.seat, outcome.started) == (0, 0, None)
    taken, _ = play(attacking, TAKE)
    assert taken.result is None
    assert play(taken, MoveIn(0, 3))[0].winner == 0


def test_a_winning_move_stands_and_one_that_was_taken_back_counts_for_nothing():
    held = SEVENTEEN | {"Alaska": (0, 1), "India": (0, 1)}
    position = with_missions(held, EIGHTEEN, to_place=3)
    one, other = Place(0, (("India", 1),)), Place(0, (("Alaska", 1),))
    assert play(position, one, Undo(0), other)[0].result is None
    won, _ = play(position, one, other)
    assert (won.winner, won.previous) == (0, None)
    with pytest.raises(RiskError, match="over"):
        play(won, Undo(0))


def test_putting_ones_target_out_wins_even_with_cards_to_trade():
    hands = [("Peru", "Quebec", "wild"), (), ("Alaska", "Ontario", "Greenland")]
    position = with_missions(
        {"Siam": (0, 60), "Indonesia": (2, 1)}, Mission(put_out=2), hands=hands
    )
    assert mission_targets(position, 0) == (Targets(("Indonesia",), 1),)
    after, _ = play(position, TAKE)
    assert (after.result, after.must_trade) == (Victory(0, "mission", (0, 1, 2)), False)


@pytest.mark.parametrize(
    "moves",
    [[TAKE], [Resign(2)], [Done(0), Skip(1), Skip(2), *[Skip(0), Skip(1), Skip(2)] * 2]],
    ids=["by another", "resigns", "skipped"],
)
def test_a_target_that_goes_out_by_any_other_hand_becomes_24_territories(moves):
    held = {"Siam": (0, 60), "Indonesia": (2, 1), "Peru": (3, 1)}
    hunt = Mission(put_out=2)
    position = with_missions(held, EIGHTEEN, EIGHTEEN, EIGHTEEN, hunt, hands=FOUR)
    for move in moves:
        while position.turn.seat != move.seat and not isinstance(move, Resign):
            position, _ = play(position, Skip(position.turn.seat))
        position, _ = play(position, move)
    assert position.seats[2].out and position.result is None
    assert (position.seats[3].mission, position.seats[3].dealt_mission) == (TWENTY_FOUR, hunt)


def test_a_mission_that_is_met_out_of_turn_waits_for_its_holders_own_move():
    position = with_missions(HELD, EIGHTEEN, Mission(put_out=2))
    waiting, _ = play(position, Resign(2), Done(0))
    assert (len(waiting.territories(1)), waiting.result) == (40, None)
    assert play(waiting, Skip(1))[0].result is None
    assert play(waiting, Place(1, (("Peru", 1),)))[0].result == Victory(1, "mission", (1, 0, 2))


def test_a_mission_in_the_last_turn_comes_before_the_round_limit():
    held = SEVENTEEN | {"India": (0, 1), "Peru": (1, 500)}
    position = replace(with_missions(held, EIGHTEEN, rounds=1), order=(1, 2, 0))
    assert play(position, Done(0))[0].result == Victory(1, "rounds", (1, 0, 2))
    fortified, _ = play(position, Fortify(0, "Siam", "India", 1))
    assert fortified.result == Victory(0, "mission", (0, 1, 2))


def test_nobody_is_dealt_a_mission_against_themselves():
    deals = [deal(CLASSIC_MAP, 6, SEED, nonce, Options(missions=True)) for nonce in range(20)]
    seats = [pair for position in deals for pair in enumerate(position.seats)]
    swapped = [seat.mission for number, seat in seats if seat.dealt_mission.put_out == number]
    assert set(swapped) == {TWENTY_FOUR}
    assert sum(seat.mission != seat.dealt_mission for _, seat in seats) == len(swapped)
    assert len({seat.dealt_mission for _, seat in seats}) == 14


def test_missions_need_three_seats_and_no_capitals():
    with pytest.raises(RiskError, match="3 to 6 players, not 2"):
        deal(CLASSIC_MAP, 2, SEED, 0, Options(missions=True))
    with pytest.raises(RiskError, match="not both"):
        Options(missions=True, capitals=True)


def test_a_mission_has_the_fields_that_scripts_are_given():
    assert asdict(Mission(("Europe", "Australia"), 1)) == {
        "continents": ("Europe", "Australia"),
        "other_continents": 1,
        "territories": 0,
        "armies_each": 1,
        "put_out": None,
    }


def test_shuffling_the_unseen_missions_changes_nothing_that_another_seat_sees():
    played = list(islice(game(4, 1, Options(missions=True)), 80))
    first, *rivals = played[0].before.seats
    other = replace(played[0].before, seats=(first, *rivals[1:], rivals[0]))
    assert other != played[0].before
    for nonce, each in enumerate(played, 1):
        other, outcome = apply(other, each.move, Dice(seed_of(1), nonce))
        assert (outcome, repr(other)) == (each.outcome, repr(each.after))
        assert legal_moves(other) == legal_moves(each.after)
        assert all(other.seen_by(seat) == each.after.seen_by(seat) for seat in (0, None))


def test_a_mission_is_seen_by_its_holder_alone_until_the_game_is_over():
    position = with_missions(HELD, EIGHTEEN, EIGHTEEN, TWENTY_FOUR)
    running, _ = play(position, Resign(2))
    assert [seat.mission for seat in running.seen_by(0).seats] == [EIGHTEEN, None, None]
    with pytest.raises(RiskError, match="secret"):
        mission_headway(running.seen_by(0), 1)
    over, _ = play(running, Resign(1))
    assert [seat.mission for seat in over.seen_by(None).seats] == [EIGHTEEN, EIGHTEEN, TWENTY_FOUR]


CAPITALS = ("Siam", "Indonesia", "New Guinea", "Eastern Australia", "Western Australia", "Peru")


@pytest.mark.parametrize(("seats", "others"), [(2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_so_many_capitals_win_and_a_path_stops_there(seats, others):
    homes = {name: (seat, 1) for seat, name in enumerate(lands("Africa")[:seats])}
    held = homes | {name: (seat, 1) for seat, name in enumerate(CAPITALS[:seats])}
    position = with_capitals(held | {"Siam": (0, 60)}, *CAPITALS[:seats])
    assert capital_headway(position, 0) == Headway(1, others + 1)
    path = Invade(0, "Siam", CAPITALS[1:5])
    assert len(attack_of(position, path).path) == others
    after, outcome = play(position, path)
    assert (len(outcome.conquests), after.winner, after.result.won_by) == (others, 0, "capitals")


def test_a_lost_capital_puts_nobody_out_but_must_be_retaken():
    held = HELD | {"New Guinea": (0, 1), "Peru": (0, 1)}
    position = with_capitals(held, "Indonesia", "New Guinea", "Peru")
    assert capital_headway(position, 0) == Headway(2, 3)
    assert capital_targets(position, 0) == (Targets(("Indonesia",), 1),)
    passed, _ = play(position, Done(0))
    assert (passed.result, passed.playing) == (None, (0, 1, 2))
    assert play(position, TAKE)[0].result.won_by == "capitals"


def test_no_number_of_other_capitals_makes_up_for_ones_own():
    held = HELD | own(["Peru", "Brazil", "Egypt"]) | {"Ural": (3, 1)}
    position = with_capitals(held, "Indonesia", "Peru", "Brazil", "Egypt")
    assert capital_headway(position, 0) == Headway(2, 3)
    assert play(position, Done(0))[0].result is None


def test_a_resigned_players_capital_is_neutral_and_still_needed():
    held = HELD | {"Peru": (0, 1), "Indonesia": (2, 1)}
    after, _ = play(with_capitals(held, "Siam", "Peru", "Indonesia"), Resign(2))
    assert (after.owners["Indonesia"], after.result) == (None, None)
    assert play(after, TAKE)[0].result == Victory(0, "capitals", (0, 1, 2))


def test_the_ways_to_enough_capitals_come_easiest_first_and_none_takes_more_than_it_must():
    held = HELD | {"Peru": (0, 1), "Brazil": (2, 9), "Egypt": (3, 4)}
    position = with_capitals(held, "Siam", "Peru", "Brazil", "Egypt")
    assert capital_targets(position, 0) == (Targets(("Egypt",), 1), Targets(("Brazil",), 1))


def test_a_game_without_them_has_no_mission_or_capital_to_ask_about():
    for ask in mission_headway, mission_targets, capital_headway, capital_targets:
        with pytest.raises(RiskError, match="This game has no"):
            ask(board(HELD), 0)


def test_a_position_recalls_one_turn_for_each_seat():
    skipped, _ = play(board({"Siam": (0, 1), "Peru": (2, 1)}), *(Skip(n % 3) for n in range(5)))
    assert [(each.number, each.seat) for each in skipped.recaps] == [(3, 2), (4, 0), (5, 1)]

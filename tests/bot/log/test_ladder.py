"""Who counts as having won and lost. Ratings are checked against openskill, asked directly."""

from random import Random

import pytest
from openskill.models import PlackettLuce

from bot.log.boards import Sitting
from bot.log.ladder import Finished, ladder_of
from bot.messages import Player


def player(name):
    return Player({"bot": "bot:normal:1", "?": ""}.get(name, name), name)


def game(names, winner=None, out=(), taken=(), turns=18, under_way=True):
    """`taken` is (seat, by whom), in order."""
    seats = range(len(names.split()))
    order = sorted(seats, key=lambda seat: seat != winner)
    result = {"won_by": None if winner is None else "conquest", "order": order, "out": list(out)}
    sittings = [*enumerate(names.split()), *taken]
    return Finished(
        result, [Sitting(seat, player(name)) for seat, name in sittings], turns, under_way
    )


def records(*games):
    """Wins and games against people, and then against computers."""
    return {
        each.player.name: (
            *vars(each.against_people).values(),
            *vars(each.against_computers).values(),
        )
        for each in ladder_of(games)
    }


def test_the_winner_is_first_and_the_rest_tie_in_the_order_of_the_games():
    model = PlackettLuce()
    [ann], [bob], [cat] = model.rate([[model.rating()] for _ in "abc"], ranks=[2, 1, 2])
    [cat], [bob] = model.rate([[cat], [bob]], ranks=[1, 2])
    found = ladder_of([game("ann bob cat", 1, out=[2, 0]), game("cat bob", 0)])
    expected = {"ann": ann.ordinal(), "bob": bob.ordinal(), "cat": cat.ordinal()}
    assert {each.player.name: each.rating for each in found} == pytest.approx(expected)
    assert [each.player.name for each in found] == sorted(expected, key=expected.get, reverse=True)


WON, LOST = (1, 1, 0, 0), (0, 1, 0, 0)
CASES = {
    "handed over": (game("ann bob", 0, taken=[(0, "cat")]), {"ann": LOST, "bob": LOST, "cat": WON}),
    "lost to a computer": (game("ann bob", 0, taken=[(0, "bot")]), {"ann": LOST, "bob": LOST}),
    "taken back": (game("ann bob", 0, taken=[(0, "bot"), (0, "ann")]), {"ann": WON, "bob": LOST}),
    "ended early": (game("ann bob cat", out=[2]), {}),
    "solo, ended at the deal": (game("ann bot bot", turns=2, under_way=False), {}),
    "solo, ended under way": (game("ann bot bot", turns=0), {"ann": (0, 0, 0, 1)}),
    "the last to walk out": (game("ann bob", taken=[(0, "bot")]), {"ann": LOST, "bob": LOST}),
    "given up at once": (game("ann bob", 0, out=[1], turns=5), {"bob": LOST}),
    "given up after three rounds": (game("ann bob", 0, turns=6), {"ann": WON, "bob": LOST}),
    "solo, won": (game("ann bot", 0), {"ann": (0, 0, 1, 1)}),
    "solo, put out": (game("ann bot bot", out=[0]), {"ann": (0, 0, 0, 1)}),
    "solo, left": (game("ann bot", taken=[(0, "bot")]), {"ann": (0, 0, 0, 1)}),
    "with a computer": (game("ann bob bot", 1), {"ann": (0, 1, 0, 1), "bob": (1, 1, 1, 1)}),
    "all beaten": (game("ann bob bot bot", out=[0, 1]), {"ann": (0, 1, 0, 1), "bob": (0, 1, 0, 1)}),
    "a forgotten winner": (game("? ? cat", 1), {"cat": LOST}),
    "a forgotten loser": (game("ann ?", 0), {"ann": WON}),
}


@pytest.mark.parametrize(("played", "expected"), CASES.values(), ids=CASES)
def test_wins_and_games(played, expected):
    assert records(played) == expected


def test_losing_to_a_computer_lowers_a_rating_and_beating_one_alone_earns_none():
    ann, bob, cat = ladder_of([game("cat bot", 0), game("ann bob bot", 2)])
    assert ann.mu == bob.mu < 25
    assert (cat.player.name, cat.rating) == ("cat", None)


def test_no_loss_raises_a_rating_and_no_win_lowers_one():
    random, games, before = Random(27), [], {}
    for _ in range(60):
        winner, *losers = random.sample("abcdefgh", random.randint(2, 6))
        games.append(game(" ".join([winner, *losers]), 0))
        after = {each.player.name: each.rating for each in ladder_of(games)}
        assert after[winner] >= before.get(winner, 0)
        assert all(after[name] <= before.get(name, 0) for name in losers)
        before = after


def test_forgetting_a_newcomer_changes_nobody_else():
    known, forgotten = (ladder_of([game(names, 0)])[0] for names in ("ann bob cat", "ann ? ?"))
    assert known == forgotten


def in_teams(played):
    seats = range(len(played.result["order"]))
    return played._replace(result={**played.result, "teams": [[s, s + 1] for s in seats[::2]]})


def test_sides_are_rated_as_teams_in_which_a_computer_is_a_newcomer():
    model = PlackettLuce()
    new = model.rating
    [ann, bob], [cat, dan] = model.rate([[new(), new()], [new(), new()]], ranks=[2, 1])
    [ann, cat], [bob, _] = model.rate([[ann, cat], [bob, new()]], ranks=[1, 2])
    games = [game("ann bob cat dan", 3, out=[2, 0, 1]), game("ann cat bob bot", 0)]
    found = {each.player.name: each.mu for each in ladder_of(map(in_teams, games))}
    assert found == pytest.approx({"ann": ann.mu, "bob": bob.mu, "cat": cat.mu, "dan": dan.mu})


TEAM_CASES = {
    "a partner is out": (
        game("ann bob cat dan", 1, out=[0, 2, 3]),
        {"ann": WON, "bob": WON, "cat": LOST, "dan": LOST},
    ),
    "friends against computers": (
        game("ann bob bot bot", 0),
        {"ann": (0, 0, 1, 1), "bob": (0, 0, 1, 1)},
    ),
    "friends walk away": (game("ann bob bot bot"), {"ann": (0, 0, 0, 1), "bob": (0, 0, 0, 1)}),
    "a computer for a partner": (
        game("ann bot cat dan", 1, out=[0]),
        {"ann": WON, "cat": (0, 1, 0, 1), "dan": (0, 1, 0, 1)},
    ),
    "a partner handed over": (
        game("ann bob cat dan", 0, taken=[(1, "eve")]),
        {"ann": WON, "eve": WON, "bob": LOST, "cat": LOST, "dan": LOST},
    ),
    "given up before each seat has had three turns": (
        game("ann bob cat dan", 0, out=[2, 3], turns=11),
        {"cat": LOST, "dan": LOST},
    ),
    "given up after three rounds": (
        game("ann bob cat dan", 0, out=[2, 3], turns=12),
        {"ann": WON, "bob": WON, "cat": LOST, "dan": LOST},
    ),
    "ended early": (game("ann bob cat dan"), {}),
}


@pytest.mark.parametrize(("played", "expected"), TEAM_CASES.values(), ids=TEAM_CASES)
def test_a_side_wins_and_loses_together(played, expected):
    assert records(in_teams(played)) == expected


def test_a_sides_loss_raises_neither_partners_rating():
    rng, games, ratings = Random(1), [], {}
    for _ in range(40):
        names = rng.sample(["ann", "bob", "cat", "dan", "eve"], 4)
        games.append(in_teams(game(" ".join(names), 0)))
        before, ratings = ratings, {row.player.name: row.rating for row in ladder_of(games)}
        assert all(ratings[name] <= before.get(name, 0) for name in names[2:])

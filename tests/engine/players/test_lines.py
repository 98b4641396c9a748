"""What the search imagines a conquest to bring, beside what the rules give."""

from dataclasses import replace

import pytest

from engine.board import CLASSIC_MAP, Done, Invade, Place, trades
from engine.players import turn_plans
from engine.players.boards import setting_of
from engine.players.lines import at_front, fought, standing
from tests.engine.board.positions import board, play

HELD = {"Brazil": (0, 60), "Peru": (2, 1), "Japan": (1, 9)}
CARDS = CLASSIC_MAP.continent("Asia").territories  # none of them is held, so none brings a bonus


def before_the_elimination(own, theirs, has_conquered):
    hands = CARDS[:own], (), CARDS[own : own + theirs]
    position = replace(board(HELD, hands), sets_traded=5)
    return play(position, Invade(0, "Brazil", ("Argentina",)))[0] if has_conquered else position


@pytest.mark.parametrize("has_conquered", [False, True])
@pytest.mark.parametrize(
    ("own", "theirs", "sets"),
    [(0, 4, 0), (1, 4, 0), (4, 1, 0), (0, 5, 0), (2, 4, 1), (3, 4, 1), (4, 4, 2), (4, 5, 2)],
)
def test_an_elimination_forces_the_trades_that_the_rules_do(own, theirs, sets, has_conquered):
    """Six cards force a trade and five do not. The turn's own card is not in the hand yet."""
    position = before_the_elimination(own, theirs, has_conquered)
    source = "Argentina" if has_conquered else "Brazil"
    setting = setting_of(position, ending=True)
    numbers = setting.layout.numbers
    line = fought(standing(position, setting), numbers[source], numbers["Peru"], setting)

    real, _ = play(position, Invade(0, source, ("Peru",)))
    while real.must_trade:
        real, _ = play(real, trades(real)[0])
    assert line.hands.sets_traded == real.sets_traded == 5 + sets
    assert line.reserve.armies == real.turn.to_place == (0, 15, 35)[sets]
    placing = [Place(0, (("Peru", real.turn.to_place),))] if sets else []
    ended, _ = play(real, *placing, Done(0))
    assert line.hands.cards[-1] == len(ended.hand(0))


@pytest.mark.parametrize(("own", "wins"), [(1, False), (2, True)])
def test_a_plan_counts_on_a_set_only_from_the_sixth_card(own, wins):
    """The last rival's 30 armies can be beaten only with the set, which is worth 90."""
    held = {"Argentina": (0, 9), "Peru": (2, 1), "Venezuela": (1, 30)}
    position = board(held, (CARDS[:own], (), CARDS[own : own + 4]), rest=None)
    best = turn_plans(replace(position, sets_traded=20))[0]
    assert (set(best.eliminates) == {1, 2}) == wins


def test_a_border_with_a_partner_is_no_front():
    """Indonesia's neighbours are Siam, New Guinea and Western Australia."""
    held = {"Indonesia": (0, 9), "Siam": (1, 3), "New Guinea": (1, 1), "Western Australia": (0, 1)}
    position = board(held | {"Peru": (3, 1)}, ((),) * 4, rest=2, teams="2v2")
    setting = setting_of(position, ending=True)
    line, numbers = standing(position, setting), setting.layout.numbers
    front = {name for name in held if at_front(line, numbers[name], setting)}
    assert front == {"Siam", "New Guinea", "Western Australia"}

"""Who may do what to a seat, by the verifier. Each step is a player and a line of the log."""

import pytest

from bot.log.audit.seat_checks import SeatChecks
from bot.log.events import Invaded, Moved, Roll, SeatChanged, read_change
from bot.messages import Player
from engine import RiskError

KEYS = {"bot": "bot:normal:1", "bot2": "bot:normal:2", "stand-in": "bot:stand-in", "erased": ""}
MINDED = "ann 0 left; bot 0 taken"
CASES = {
    "ann 0 offered; dan 0 taken; dan 0 done": None,
    "ann 0 offered; dan 0 taken; ann 0 done": "another player",
    "ann 0 offered; dan 0 taken; eve 0 taken": "not open",
    "ann 0 offered; bot 0 taken": "not open",
    "ann 0 offered; bob 1 done; bob 0 taken": "another player",
    "ann 0 left; dan 0 taken": "not open",
    "stand-in 0 missed; bot 0 taken": None,
    "stand-in 0 overran; bot 0 taken": "not open",
    f"{MINDED}; ann 0 taken; ann 0 done": None,
    f"{MINDED}; dan 0 taken; eve 0 taken": "not open",
    f"{MINDED}; bot2 0 taken": "not open",
    f"{MINDED}; dan 1 taken": "not open",
    "ann 0 promised; dan 0 taken": None,
    "ann 0 promised; ann 0 kept; dan 0 taken": "not open",
    f"{MINDED}; bob 1 votes to open 0; cat 2 carries the vote to open 0; dan 0 taken": None,
    f"{MINDED}; bob 1 votes to open 0; bob 1 carries the vote to open 0": "on one vote",
    "bob 1 votes to open 0": "whose player is there",
    "ann 0 votes to end; bob 0 plays on": "another player",
    "ann 0 done; erased 0 done; ann 0 done": None,
    "ann 0 done; bob 0 left": "another player",
    "stand-in 0 offered": "another player",
    "stand-in 0 done": "had not run out",
    "bob 0 missed; stand-in 1 done": "had not run out",
    "bob 0 overran; stand-in 0 place 3 Siam; stand-in 0 done": None,
    "bob 0 missed; stand-in 0 done; stand-in 0 done": "had not run out",
    "bob 0 missed; bob 1 resign; stand-in 0 done": None,
    "bob 0 missed; stand-in 0 attack Siam > India": "attack by the stand-in",
}


def check(steps, from_the_deal=True):
    checks = SeatChecks(from_the_deal, in_terminal=False)
    for step in steps.split("; "):
        name, line = step.replace(" ", "|seat ", 1).split("|")
        if changed := read_change(line):
            event = SeatChanged(*changed, 1)
        elif "attack" in line:
            event = Invaded("3 v 1", (), Roll(), line, 1)
        else:
            event = Moved(line, 1)
        checks.check(event, Player(KEYS.get(name, name)))


@pytest.mark.parametrize(("steps", "fault"), CASES.items())
def test_only_the_last_step_can_be_at_fault(steps, fault):
    if not fault:
        check(steps)
        return
    if earlier := steps.rpartition("; ")[0]:
        check(earlier)
    with pytest.raises(RiskError, match=fault):
        check(steps)


@pytest.mark.parametrize("steps", ["dan 0 taken", "stand-in 0 done"])
def test_an_export_that_starts_in_mid_game_may_have_missed_the_reason(steps):
    check(steps, from_the_deal=False)

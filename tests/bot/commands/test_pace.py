"""Which commands queue for a slot. Small ones must not wait, nor large ones hold up the loop."""

import pytest

from bot.log.store import Store
from bot.pipeline.scheduler import Scheduler
from tests.bot.club import asker

ELEVEN = ",".join("1" * 11)

# An everyday line, then lines like it that are each too much in one way only.
PACES = {
    "odds 250 150": ["odds 251 150", "odds 250 149 retreat 5", "odds 9 5 dice 4v2"],
    "odds 190 9,1": ["odds 191 9,1", f"odds 20 {ELEVEN}", "odds 9 1,1 capital risiko"],
    "odds 90+90 v 20": ["odds 90+90 v 21", "odds 3+3+3+3 v 5", "odds 5+5 v 5 dice 4v2"],
    "odds 9 (1),(1); 9 (1),(1),(1)": ["odds 9 (1),(1),(1); 9 (1),(1),(1)", f"odds 9 {ELEVEN}; 3 1"],
    "odds 3v2 rounds 1000": ["odds 3v2 rounds 3000", "odds 4v2 rounds 10"],
    "need 199": ["need 200", "need 199 keep 3"],
    "need (40),(40)": ["need (50),(50)", "need (40),(40 end 50)"],
    "hold 190": ["hold 210"],
    "plan 150 on 20 5; 20 5": ["plan 151 on 20 5; 20 5"],
    "rule 150": ["rule 250"],
    "lanchester 250 150": ["lanchester 251 150"],
    "simulate 3v2 10000": ["simulate 3v2 10001", "simulate 4v2 100"],
    "attack 250 150": ["attack 251 150", "attack 9 5 dice 4v2"],
    "attack 190 9,1": ["attack 191 9,1", f"attack 20 {ELEVEN}"],
    "attack 90+90 v 20": ["attack 90+90 v 21", "attack 5+5 v 5 dice 4v2"],
    "log": ["log peru", "log page 20", "log export"],
    "log 1 dice": ["log 2 dice"],
    "verify 1": ["verify 2"],
}


@pytest.mark.parametrize("everyday", PACES)
async def test_only_heavy_work_waits_for_a_slot(tmp_path, monkeypatch, everyday):
    one_for, waited = Scheduler.slot, []

    def noting(slotes, player):
        waited.append(typed)
        return one_for(slotes, player)

    async with Store(tmp_path / "risk.db") as store:
        ask = asker(store)
        await ask("attack 5 3")
        await ask("attack 500 3")
        monkeypatch.setattr(Scheduler, "slot", noting)
        for typed in everyday, *PACES[everyday]:
            reply = await ask(typed)
            assert reply.is_error == (typed.startswith("attack") and "+" in typed)  # not a roll
    assert [*dict.fromkeys(waited)] == PACES[everyday]

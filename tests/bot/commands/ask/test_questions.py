"""The private commands. Expected figures are published ones, or counted by hand."""

import io
import re
import threading
from itertools import count

import pytest
from PIL import Image

from bot.pipeline import recording


def squeezed(answer):
    return re.sub(" +", " ", answer.text.replace("**", ""))


@pytest.mark.parametrize(
    ("typed", "phrases"),
    [
        (
            "/odds 20 15",
            ["82.2% to win · 20 v 15", "usually leaves 3–16 armies", "19 fight"],
        ),
        ("/odds 100 40 capital", ["95.3% to win"]),
        (
            "/odds 3v2",
            [
                "One round, 3 dice v 2",
                "Defender loses 2 37.2% 2,890",
                "33.6% 2,611",
                "29.3% 2,275",
                "0.92",
                "1.08",
                "(2 fight): 36.3% to win",
            ],
        ),
        ("/odds 3v2 bunker", ["1,860", "3,176", "2,740"]),
        ("/odds 1v1", ["41.7% 15", "58.3% 21"]),
        ("/odds 5 3", ["64.2% to win · 5 v 3"]),
        ("/odds 3 1,1,1", ["0% to take the path", "3 1 0%", "takes 4 even"]),
        ("/odds 6 1000", ["<0.01% to win"]),
        (
            "/odds 3v2 rounds 10",
            ["Attacker loses 9.2 ± 2.6", "Defender loses 10.8 ± 2.6", "lead 1.6 ± 5.1"],
        ),
        (
            "/rule",
            [
                "85% of the defenders",
                "N + 1.15√N",
                "N + 2.3√N",
                "0.85D + 1.5√D + 1",
                "0.85D + 3√D + 2",
            ],
        ),
        ("/rule 40", ["50% 36 36 35", "84% 46 46 42", "97.5% 56 56 49", "46%, 74% and 91%"]),
        ("/rule 1000", ["856", "902", "948", "Trust the exact column"]),
        ("/need 10", ["15 armies for 80%", "50% 11", "95% 19"]),
        ("/need 10 capital 95%", ["34 armies for 95%"]),
        ("/need 100000 fortified bunker dice 1v5", ["No stack within the limit of 1,000,000"]),
        ("/hold 2 55%", ["1 defender for 55%", "58.3%"]),  # 21 of 36
        ("/simulate 3v2 1000", ["Over 1,000 random rounds", "0.9209", "1.0791"]),
        # 100 − 60 = 40, and √(100² − 60²) = 80.
        (
            "/lanchester 100 60 keep 0 firepower 1 1",
            ["linear attacker 40.0 1", "square attacker 80.0 1"],
        ),
        ("/lanchester 50 50 keep 0 firepower 1 1", ["nobody wins"]),
    ],
)
async def test_answers(club, typed, phrases):
    answer = await club.say(typed)
    assert answer.private
    for phrase in phrases:
        assert phrase in squeezed(answer)
    assert club.count() == 0

    shared = await club.press(answer, "Share")
    assert (shared.private, shared.buttons) == (False, {})
    assert shared.headline == answer.headline or typed.startswith("/simulate")


@pytest.mark.parametrize(
    "line", ["20 15 wall keep 3 @bob # Siam", "900 " + "2 bunker, " * 40 + "1 # " + "🎲" * 60]
)
async def test_the_attack_button_rolls_the_same_line_after_a_restart(club, line):
    odds = await club.say(f"/odds {line}")
    await club.restart()
    await club.say("/game start risiko")  # the odds were for classic dice, and so is the roll
    assert not (await club.press(odds, "Attack")).private
    await club.say(f"/attack classic {line}")
    pressed, typed = club.sql("SELECT line, note, defender FROM entries ORDER BY number")
    assert pressed == typed


@pytest.mark.parametrize(
    "typed",
    [
        "/odds 3 1",
        "/odds 20 " + "2," * 8 + "2",
        "/odds 3v2 rounds 5",
        "/need 1",
        "/hold 2",
        "/simulate",
        "/lanchester 2 1",
    ],
)
async def test_a_chart_follows_the_text_with_alt_text(club, typed):
    answer = await club.say(typed)
    assert len(answer.attachments["chart.png"].description) > 40
    assert Image.open(io.BytesIO(await answer.file("chart.png"))).size == (800, 560)
    assert answer.embed.image.url
    assert "Share" in answer.buttons


async def test_the_text_stands_when_its_chart_fails(club, monkeypatch, caplog):
    monkeypatch.setattr("bot.views.charts.battles.bars", None)
    answer = await club.say("/odds 20 15")
    assert "82.2%" in answer.headline
    assert not answer.attachments
    assert "A chart failed" in caplog.text
    caplog.clear()


async def test_a_burst_loses_charts_and_no_answers(club):
    answers = await club.deliver(*(club.command("odds", "20 15") for _ in range(30)))
    assert all("82.2%" in answer.headline for answer in answers)
    assert sum(bool(answer.attachments) for answer in answers) < 15


async def test_a_flood_is_asked_to_slow_down_while_others_are_answered(club, monkeypatch):
    limit, arrivals = club.env.bot.dispatcher.scheduler.heavy_commands, count(1)
    one_for, replay, all_in = limit.one_for, recording.replay, threading.Event()

    def counted(player):
        if next(arrivals) == 40:
            all_in.set()
        return one_for(player)

    def held_back(entry, *rest):
        """No big attack finishes, and so makes room, before the last has arrived."""
        assert entry.event.line == "5 3" or all_in.wait(60)
        return replay(entry, *rest)

    monkeypatch.setattr(limit, "one_for", counted)
    monkeypatch.setattr(recording, "replay", held_back)
    flood = [club.command("attack", "1000000 1000000") for _ in range(40)]
    *answers, other = await club.deliver(*flood, club.command("attack", "5 3", club.bob))
    slowed = [answer for answer in answers if answer.headline.startswith("Slow down")]
    assert len(slowed) == 40 - club.limits.heavy_each
    assert all(answer.private for answer in slowed)
    assert "5 v 3" in other.headline
    assert club.count() == 41 - len(slowed)


async def test_an_attack_button_rolls_once(club):
    odds = await club.say("/odds 30 10")
    taps = await club.deliver(
        *(club.forge(odds, odds.buttons["Attack"], club.ann) for _ in range(3))
    )
    later = await club.press(odds, "Attack")
    assert [answer.private for answer in [*taps, later]] == [False, True, True, True]
    assert ("rolled as #1" in later.headline, club.count()) == (True, 1)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("/odds 20v4, 9v5", "/odds 20 4; 9 5"),
        ("/odds 20 v 4,3 and 9 v 5 bb", "/odds 20 4,3; 9 5 balanced"),
        ("/odds 12 and 8 vs 15", "/odds 12+8 v 15"),
        ("/plan 10 on 8v4,3v5", "/plan 10 on 8 4; 3 5"),
        ("/plan 10 8v4 3v5", "/plan 10 on 8 4; 3 5"),
        ("/plan 12 on 8 vs 4,3,2 and 3 vs 5,1", "/plan 12 on 8 4,3,2; 3 5,1"),
    ],
)
async def test_a_plan_without_its_marks_is_offered_first(club, typed, meant):
    refusal = await club.say(typed)
    answer = await club.press(refusal, next(iter(refusal.buttons)))
    assert answer.text == (await club.say(meant)).text

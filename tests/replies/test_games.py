"""`/game` and `/verify`. An evening is played in the terminal, where a nonce is a roll's number."""

import re
from hashlib import sha256
from unittest.mock import ANY

import pytest

from engine import parse_attack
from tests import oracles
from tests.replies.figures import SEED, fortune, signed, win

HASH = sha256(SEED).hexdigest()


@pytest.fixture
def play(riskbot, monkeypatch):
    def play(player, command, line):
        monkeypatch.setenv("LOGNAME", player)
        run = riskbot(command, line)
        return re.sub(r"\d{4}-\d\d-\d\d \d\d:\d\d", "(time)", run.out + run.err).splitlines()

    return play


def losses(line, number):
    return oracles.roll(parse_attack(line), SEED, number)[:2]


async def test_a_game_starts_with_its_hash_and_first_number(club, reply):
    await club.say("/roll")
    assert await reply("/game start risiko # Friday") == [
        "Ann starts a game · Friday · risiko",
        "From #2 on, every roll here comes from one sealed seed. Its SHA-256 hash:",
        f"`{HASH}`",
        "At `/game end` the seed is revealed, and anybody can check each roll.",
    ]
    assert await reply("/game end", club.bob) == [
        "Only its starter (Ann) or a moderator can end this game."
    ]


def test_an_evening_is_summed_up(play):
    """Ann rolls most, Bob has the luck, and Cat has the least."""
    play("Cat", "game", "start # Friday")
    play("Ann", "attack", "30 20")
    play("Bob", "attack", "5 6 @Cat")
    play("Ann", "attack", "900 900")
    play("Ann", "void", "3")
    play("Cat", "attack", "4 5")
    assert [losses("30 20", 1), losses("5 6", 2), losses("4 5", 5)] == [(21, 20), (1, 6), (3, 0)]
    summary = [
        "Started (time) by Cat.",
        "Biggest battle: #1, Ann, 30 v 20, in which 41 armies fell.",
        f"Biggest upset: #2, where Bob won. The chance of that was {win('5 6'):.1%}.",
        f"Luckiest: Bob, {signed(fortune('5 6', SEED, 2).armies)} armies.",
        "Hash of the seed:",
        HASH,
    ]
    assert play("Ann", "game", "status") == [
        "A game is running · Friday · 3 rolls · 1 void",
        *summary,
        "from #1 · classic · void rolls are not counted",
    ]
    revealed = [
        *summary,
        "The seed:",
        SEED.hex(),
        ANY,  # the fingerprint, which has tests of its own
        'Check one roll with "riskbot verify", or all with "riskbot log export".',
        "from #1 to #5 · classic · void rolls are not counted",
    ]
    assert play("Bob", "game", "end") == [
        "Bob ends the game · Friday · 3 rolls · 1 void",
        *revealed,
    ]
    play("Ann", "attack", "500 500")
    assert play("Ann", "game", "status") == [
        "The last game is over · Friday · 3 rolls · 1 void",
        *revealed,
    ]


def test_the_biggest_upset_is_the_least_likely_ending_and_may_be_a_defeat(play):
    play("Ann", "game", "start")
    for line in "6 3", "6 3", "6 3", "12 12", "4 2":
        play("Ann", "attack", line)
    assert [losses("12 12", 4), losses("4 2", 5)] == [(11, 9), (3, 0)]
    upset = f"Biggest upset: #5, where Ann lost. The chance of that was {1 - win('4 2'):.1%}."
    assert upset in play("Ann", "game", "end")


def test_a_roll_for_another_player_is_theirs_in_the_highlights_and_its_dice(play):
    play("Ann", "game", "start")
    play("Bob", "attack", "30 20")
    play("Cat", "attack", "5 6 for @Bob")
    play("Cat", "attack", "90 2 for @Bob")
    play("Bob", "void", "1")
    status = "\n".join(play("Ann", "game", "status"))
    assert "Biggest battle: #2, Bob, 5 v 6" in status
    assert "Biggest upset: #2, where Bob won" in status
    assert play("Ann", "log", "3 dice")[0].startswith("The dice of #3 · Bob · 90 v 2")


async def test_a_games_roll_is_replayed_once_the_seed_is_out(club, reply):
    await club.say("/game start")
    nonce = (await club.say("/attack 60 5")).message.id
    assert await reply("/verify 1") == [
        "#1 can't be replayed yet: the seed is still sealed",
        "It is revealed at `/game end`. Its hash is:",
        f"`{HASH}`",
        f"The roll's nonce is `{nonce}`.",
        "buttons: Share",
    ]
    await club.say("/game end")
    lost, _ = losses("60 5", nonce)
    assert await reply("/verify 1") == [
        "#1 holds: its seed gives the logged outcome",
        f"#1 Ann wins: 60 v 5 → {60 - lost} v 0",
        f"Replayed, the attacker loses {lost} and the defender 5.",
        f"Seed `{SEED.hex()}`",
        f"Nonce `{nonce}`",
        f"Hash `{HASH}`",
        "Compare the hash with the one that the game began with.",
        "The nonce is the id of the roll's message.",
        "buttons: Share",
    ]


async def test_an_altered_roll_does_not_hold(club, reply):
    await club.say("/attack 6 3")
    club.sql("UPDATE entries SET attacker_losses = 1")
    assert await reply("/verify 1") == [
        "#1 does not hold: its seed gives another outcome",
        "#1 Ann wins: 6 v 3 → 5 v 0",
        "Replayed, the attacker loses 2 and the defender 3.",
        f"Seed `{SEED.hex()}`",
        "Nonce `0`",
        "Outside a game no seed is sealed beforehand, "
        "so this shows only that the log matches its dice.",
        "buttons: Share",
        "colour: error",
    ]


async def test_a_misspelt_word_is_not_taken_for_the_status(reply):
    assert "Did you mean `start`?" in (await reply("/game strat"))[0]

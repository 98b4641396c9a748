"""`/help`, and how autocomplete says that a line is read."""

import pytest

READINGS = {
    "attack 12 8 wall keep 3 # Siam": "12 v 8 · 9 fight · wall · classic · keep 3 · Siam",
    "attack 12 3,4 risiko": "12 v 3, 4 · 11 fight · a path of 2 · risiko",
    "battle 12 8 @Dan": "12 v 8 · 11 fight · classic · defender named",
    "roll 2v1": "One round of 2v1",
    "odds 12 8": "12 v 8 · 11 fight · classic",
    "odds 3v2 rounds 10": "10 rounds of 3v2",
    "need 5,3 90%": "Armies to take 5, 3 · 90% · classic",
    "hold 12 wall 90%": "Defenders to hold against 12 · wall · 90% · classic",
    "rule 40": "The rule of thumb · against 40 · classic",
    "simulate 2v1 500": "500 random rounds of 2v1",
    "lanchester 12 8 firepower 2 1": "12 v 8 · 11 fight · classic · exponent 1.5 · firepower 2 v 1",
}


@pytest.mark.parametrize("typed", READINGS)
async def test_autocomplete_reads_a_line_back(club, typed):
    name, _, line = typed.partition(" ")
    choices = await club.ann.autocomplete(club.channel, name, "line", line)
    assert (choices[0]["name"], choices[0]["value"]) == (READINGS[typed], line)


async def test_help_lists_every_command_with_a_line(club, reply):
    lines = await reply("/help")
    assert lines[:2] == [
        "Type the armies as the board shows them: one stays behind.",
        "`/attack 100 40` roll it all",
    ]
    listed = {line.split()[0].strip("`/") for line in lines if line.startswith("`/")}
    assert listed == set(club.ann.available_commands(club.channel))


async def test_help_on_a_command_gives_examples_and_says_who_sees_the_reply(reply):
    assert await reply("/help need") == [
        "need · The fewest armies that take a territory or a path.",
        "`/need 40` for 50, 80, 95 and 99%",
        "`/need 5,3,1 90%` a path, at the chance given",
        "For variants and terrain, see `/help rules`.",
        "In Discord, only you see the reply.",
    ]
    assert (await reply("/help roll"))[-1] == "In Discord, everybody sees the reply."


async def test_help_on_the_rules_gives_each_terrains_effect(reply):
    assert set(await reply("/help rules")) >= {
        "`classic` 3 dice v 2; defender wins ties",
        "`risiko` the defender rolls up to 3",
        "`capital` one more defence die",
        "`wall` one more defence die",
        "`zombies` the attacker wins ties",
        "`bunker` +1 to the best defence die",
        "`shortage` −1 to the best defence die",
        "`fortified` +1 to every defence die",
    }

"""`/help`."""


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

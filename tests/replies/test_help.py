"""`/help`."""

import re
from itertools import pairwise


async def test_help_leads_with_a_roll_and_lists_every_command_in_its_group(club, reply):
    lines = await reply("/help")
    assert lines[:2] == [
        "Type the armies as the board shows them: one stays behind.",
        "`/attack 100 40` roll it all",
    ]
    groups = {"Roll", "Ask", "The board", "Look back"}
    rows = [row for heading, row in pairwise(lines) if heading in groups]
    listed = {"help", *" · ".join(rows).split(" · ")}
    assert listed == set(club.ann.available_commands(club.channel))


async def test_help_on_a_command_gives_examples_and_says_who_sees_the_reply(reply):
    lines = await reply("/help need")
    assert lines[0].startswith("need · The fewest armies")
    assert "`/need 5,3,1 90%` a path, at the chance given" in lines
    assert lines[-1] == "In Discord, only you see the reply."
    assert (await reply("/help roll"))[-1] == "In Discord, everybody sees the reply."


async def test_help_on_the_rules_gives_each_terrains_effect(reply):
    assert set(await reply("/help rules")) >= {
        "`classic` 3 dice v 2; defender wins ties",
        "`risiko` the defender rolls up to 3",
        "`capital` `wall` one more defence die",
        "`zombies` the attacker wins ties",
        "`bunker` +1 to the best defence die",
        "`shortage` −1 to the best defence die",
        "`fortified` +1 to every defence die",
    }


async def test_only_commands_that_take_armies_point_to_the_rules(reply):
    pointer = "For editions, terrain and when to stop, see `/help rules`."
    topics = "attack", "odds", "game", "log"
    assert [one for one in topics if pointer in await reply(f"/help {one}")] == ["attack", "odds"]


async def test_each_topic_that_help_names_has_a_page_about_it(reply):
    topics = re.findall(r"`(\w+)`", (await reply("/help"))[-2])
    a_line_of = {
        "rules": "`risiko`",
        "cards": "`/cards 4`",
        "board": "`/place siam`",
        "maps": "`/map list`",
        "teams": "`/game start board 2v2`",
    }
    assert topics == list(a_line_of)
    for topic in topics:
        assert any(line.startswith(a_line_of[topic]) for line in await reply(f"/help {topic}"))

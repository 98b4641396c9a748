"""Every command in the table, walked through the simulated Discord's size checks."""

import re
from importlib import import_module
from pathlib import Path

import pytest

from bot import commands
from bot.commands.registry import COMMANDS
from bot.views.formatting import TABLE_WIDTH, percent
from tests.bot.commands.board.examples import WITHOUT_A_BOARD

NOTE = "# " + "*" * 100
PATH = ", ".join(["238 wall"] * 42)
ALL_TERRAIN = "capital wall zombies bunker shortage fortified dice 5v5"
EXTREMES = {
    "attack": [
        "2 1",
        f"1000000 1000000 {ALL_TERRAIN} <@{10**19}> {NOTE}",
        f"10000 {'1,' * 41}1 {NOTE}",
        f"10000 {PATH}",
        "10000 " + f"1660 {ALL_TERRAIN[:-9]}, " * 6,
    ],
    "battle": ["2 1", f"1000000 1000000 {ALL_TERRAIN} {NOTE}"],
    "roll": ["1v1", f"5v5 {ALL_TERRAIN} {NOTE}"],
    "odds": [
        "2 1",
        "1000000 1000000",
        f"10000 {PATH}",
        "1v1 rounds 1",
        "5v5 rounds 100000",
        "5v2",
        "1000000 1 keep 999999",
    ],
    "need": ["1", "1000000", f"{'1,' * 41}1 99.9999%", "1 0.0001%", "1 keep 1000000"],
    "hold": ["2", "1000000 capital", "1000000 zombies dice 5v1"],
    "plan": ["", "1 on 1 1", "1 to hold 2 1", "994 on " + "1 160;" * 6],
    "rule": ["1", "1000000", "1000000 fortified bunker dice 1v5", "1 zombies shortage dice 5v1"],
    "simulate": ["1v1 100", "5v5 1000000", "1v5 100 fortified bunker"],
    "lanchester": ["2 1", "1000000 1000000 firepower 0.001 1000", "1000000 1 exponent 2"],
    "game": [f"start {NOTE}", "status", "end"],
    "log": ["1", "1 dice", "server", "page 2", "export"],
    "luck": ["me"],
    "void": [f"1 {NOTE}"],
    "verify": ["1"],
    "forget": ["me"],
    "help": list(COMMANDS),
}


def check(answer):
    assert not re.search(
        "Try `|Sorry|Slow down|There is no|[\x02\x03]|None|\\bnan\\b", answer.text
    ), answer.text
    assert not re.search(
        r"(?<![\d,.])1 (armies|rounds|rolls|defenders|fighters|territories|dice)", answer.text
    )
    assert "100.0%" not in answer.text
    for table in re.findall("```\n(.*?)```", answer.text, re.DOTALL):
        assert max(map(len, table.split("\n"))) <= TABLE_WIDTH, table
    assert all(len(custom_id) <= 100 for custom_id in answer.buttons.values())


@pytest.mark.parametrize("name", WITHOUT_A_BOARD)
async def test_smallest_usual_and_largest(club, name):
    long_names = [club.join("_" * 31 + str(n)) for n in range(7)]
    for n in range(12):
        await club.say(
            f"/attack 30 20 {ALL_TERRAIN} <@{club.bob.id}> {NOTE}",
            [club.ann, *long_names, club.ann, club.ann, club.ann, club.ann][n],
        )
    owner = club.join("Owner", manage_guild=True)
    for line in [*WITHOUT_A_BOARD[name], *EXTREMES.get(name, [])]:
        if line.startswith("start"):
            await club.say("/game end", owner)
        if name == "void":
            club.sql("DELETE FROM entries WHERE kind = 'void'")
            await club.say("/roll", owner)
        answer = await club.say(f"/{name} {line}", owner)
        check(answer)
        assert answer.private == (not COMMANDS[name].public or line == "status")
        for label in {"Show dice", "Blitz", "Older"} & set(answer.buttons):
            check(await club.press(answer, label, owner))


def test_each_module_of_a_group_is_a_listed_command_of_that_name_or_starts_with_an_underscore():
    found = {
        path.stem: import_module(f"bot.commands.{path.parent.name}.{path.stem}").COMMAND
        for path in Path(commands.__file__).parent.glob("*/[!_]*.py")
    }
    assert found | {"help": COMMANDS["help"]} == COMMANDS


async def test_commands_have_one_text_option_and_install_for_users_too(club):
    registered = [
        command.to_dict(club.env.bot.tree) for command in club.env.bot.tree.get_commands()
    ]
    assert [command["name"] for command in registered] == list(COMMANDS)
    for command in registered:
        option, *others = command["options"]
        files = [(11, "file", False)] if command["name"] == "map" else []
        assert [(each["type"], each["name"], each["required"]) for each in others] == files
        assert (option["type"], option["autocomplete"]) == (3, True)
        assert max(len(option["description"]), len(command["description"])) <= 100
        assert (command["integration_types"], command["contexts"]) == ([0, 1], [0, 1, 2])


async def test_help_fits_a_phone_screen_and_names_the_dice(club):
    answer = await club.say("/help")
    lines = answer.embed.description.split("\n")
    assert set(re.findall(r"\w+", answer.embed.description)) >= set(COMMANDS)
    assert sum(1 + len(re.sub("[*`]", "", line)) // 38 for line in lines) <= 18
    assert "True Random" in answer.footer
    assert "Did you mean `odds`" in (await club.say("/help ods")).headline


@pytest.mark.parametrize(
    ("chance", "places", "shown"),
    [
        (1.0, 1, ">99.99%"),
        (0.9996, 1, "99.96%"),
        (0.996, 0, "99.6%"),
        (0.0004, 1, "0.04%"),
        (0, 1, "<0.01%"),
    ],
)
def test_a_chance_is_never_rounded_to_certainty(chance, places, shown):
    assert percent(chance, places) == shown

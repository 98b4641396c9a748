"""`/log`, `/void` and `/forget`. The dice are 4 3 4 3 4, 5 5 2 1 6, 5 1 2 4 5, 1 1 2 4 3."""

from engine import parse_attack
from tests import oracles
from tests.replies.figures import SEED


async def test_every_kind_of_entry_is_listed_newest_first(club, read, reply):
    await club.say("/attack 6 3 @Cat # Siam")
    await club.say("/roll 2v3", club.bob)
    await club.say("/attack 5 1 @Bob, 2 @Dan, 6")
    await club.say("/attack 7 7 @Ann", club.bob)
    await club.press(await club.press(await club.say("/battle 7 4 @Bob"), "Roll"), "Retreat")
    await club.say("/void 3 # wrong stack")
    await club.say("/roll 3d6", club.cat)
    newest = await club.say("/log")
    assert read(newest) == [
        "Rolls here · page 1",
        "(time)",
        "#9 Cat rolls 3d6: 11",
        "#8 Ann strikes out their own #3 · wrong stack",
        "#7 Ann retreats from Bob at 6 v 3",
        "#6 Ann rolls against Bob: 7 v 4 → 6 v 3",
        "#5 Ann opens a battle with Bob: 7 v 4",
        "#4 Bob loses to Ann: 7 v 7 → 1 v 5",
        "#3 (void) Ann takes 2 of 3 from Bob, @dan: 5 v 1, 2, 6 → 1 v 1",
        "#2 Bob rolls 2v3: attacker loses 2",
        "buttons: Older",
    ]
    assert read(await club.press(newest, "Older")) == [
        "Rolls here · page 2",
        "(time)",
        "#1 Ann beats Cat: 6 v 3 → 4 v 0 · Siam",
        "buttons: Newer",
    ]
    assert await reply("/log @Cat server siam") == [
        "Rolls by or against Cat in this server that mention “siam”",
        f"<#{club.channel.id}> · (time)",
        "#1 Ann beats Cat: 6 v 3 → 4 v 0 · Siam",
        "Only channels that you can read.",
    ]
    assert await reply("/log page 3") == ["The log has no page 3."]


async def test_a_row_says_how_a_stopping_rule_ended_the_fight(club, reply):
    """The first round costs each side one army, unless a leader makes the attacker's 4 a 5."""
    for line in "9 5 retreat 8", "9 5 down to 4", "9 5 keep 8", "9 leader 5 down to 3":
        await club.say(f"/attack {line} @Bob")
    lost, killed, _ = oracles.roll(parse_attack("9 5 keep 8"), SEED, 0)
    assert (await reply("/log"))[2:] == [
        "#4 Ann wears @bob down: 9 leader v 5 → 9 v 3",
        f"#3 Ann stops against @bob: 9 v 5 → {9 - lost} v {5 - killed}",
        "#2 Ann wears @bob down: 9 v 5 → 8 v 4",
        "#1 Ann retreats from @bob: 9 v 5 → 8 v 4",
    ]


async def test_the_time_is_given_again_after_a_break(club, reply):
    for _ in range(3):
        await club.say("/roll")
    club.sql("UPDATE entries SET time = time - 3600000 WHERE number = 1")
    assert [line[:2] for line in (await reply("/log"))[1:]] == ["(t", "#3", "#2", "(t", "#1"]


async def test_a_void_names_its_roll_which_stays_marked(club, reply):
    await club.say("/roll 1v1", club.bob)
    assert await reply("/void 1") == ["Only its author (Bob) or a moderator can strike that out."]
    assert await reply("/void 1 # cocked die", club.join("Mod", manage_messages=True)) == [
        "Mod strikes out Bob's #1 · cocked die",
        "#1 (void) Bob rolls 1v1: defender loses 1",
        "It no longer counts in `/luck`.",
        "#2",
    ]
    assert await reply("/log 1") == [
        "Bob rolls 1v1 · defender loses 1",
        "Struck out by #2.",
        "A: [4]  D: (3)",
        "Logged (time).",
        "#1 · 1 die v 1",
        "colour: attacker",
    ]


async def test_the_dice_of_a_path_are_shown_by_territory(club, read):
    assert read(await club.press(await club.say("/attack 5 1,2,6"), "Show dice")) == [
        "The dice of #1 · Ann · 5 v 1, 2, 6 · 6 rounds",
        "Territory 1",
        "A: [4] [4] [3]  D: (3) → 5 v 0",
        "Territory 2",
        "A: [5] [5] [4]  D: (2) (1) → 4 v 0",
        "Territory 3",
        "A: [6] [5]  D: (2) (1) → 3 v 4",
        "A: [5] [4]  D: (1) (1) → 3 v 2",
        "A: [4] [2]  D: (3) (2) → 2 v 1",
        "A: [1]  D: (4) → 1 v 1",
        "Highest die meets highest. After the arrow are the armies left.",
    ]


async def test_the_dice_of_a_long_fight_come_in_a_file(club, read):
    lost, killed, thrown = oracles.roll(parse_attack("60 40 bunker"), SEED, 0)
    answer = await club.press(await club.say("/attack 60 40 bunker"), "Show dice")
    assert read(answer) == [
        f"The dice of #1 · Ann · 60 v 40 bunker · {len(thrown)} rounds",
        "Every round is in the file.",
    ]
    lines = (await answer.file("dice-1.txt")).decode().splitlines()
    assert lines[:4] == [
        "Roll #1: 60 40 bunker",
        "round: attack dice | defence dice -> armies left",
        "1: 4 4 3 | 4 3 (as 5 3) -> 59 v 39",
        "2: 5 5 2 | 6 1 -> 58 v 38",
    ]
    assert len(lines) == 2 + len(thrown)
    assert lines[-1].endswith(f"-> {60 - lost} v {40 - killed}")


async def test_an_export_says_what_it_holds(club, reply):
    await club.say("/roll")
    await club.say("/roll", channel=club.guild.create_text_channel("other"))
    advice = [
        "The CSV is for a spreadsheet. To check the JSON offline:",
        "`riskbot verify riskbot-log.json`",
    ]
    assert await reply("/log export") == ["The log of this channel · 1 entry", *advice]
    await club.say("/game start")
    await club.say("/roll")
    assert await reply("/log server export") == [
        "The log of this server · 3 entries",
        *advice,
        "A game is running, so its seed is left out. Export again after `/game end`.",
    ]


async def test_a_forgotten_players_roll_stays_under_no_name(club, read, reply):
    await club.say("/roll 1v1 # mine")
    assert read(await club.forget()) == [
        "Your name, id and notes are erased, on every server",
        "The dice stay, under no name, so that games still verify. So do Discord's messages, "
        "files already exported, and your name where somebody else only spelled it out.",
    ]
    assert (await reply("/log"))[2] == "#1 A forgotten player rolls 1v1: defender loses 1"


async def test_erasing_a_server_asks_first(club, read, reply):
    owner = club.join("Owner", manage_guild=True)
    await club.say("/roll")
    question = await club.say("/forget server", owner)
    assert read(question) == [
        "Erase every roll, game and map of this whole server?",
        "This can't be undone. To save a copy first, use `/log server export`.",
        "buttons: Erase the log, Keep it",
    ]
    done = await club.press(question, "Erase the log", owner)
    assert read(done) == ["The log of this whole server is erased"]
    assert await reply("/log") == ["No rolls here yet. Try `/attack 100 40`."]


async def test_plain_dice_are_shown_again_and_replayed(club, reply):
    await club.say("/roll 2d6")
    assert (await reply("/log 1 dice"))[:2] == ["Ann rolls 2d6 · 7", "[4] [3]"]
    assert (await reply("/verify 1"))[1:3] == [
        "#1 Ann rolls 2d6: 7",
        "Replayed, the dice show 4, 3.",
    ]


async def test_an_entry_with_no_dice_says_so(club, reply):
    await club.say("/battle 5 5")
    struck = await reply("/void 1")
    assert (await reply("/log 2"))[:2] == struck[:2]
    for number in 1, 2:
        assert await reply(f"/log {number} dice") == [f"#{number} threw no dice."]
        assert (await reply(f"/verify {number}"))[0].startswith(f"#{number} threw no dice, so")


async def test_many_defenders_are_counted_and_not_named(club, reply):
    await club.say("/attack 20 1 @A,1 @B,1 @C")
    await club.say("/attack 20 1 @A,1 @B,1 @C,1 @D")
    assert [line.partition(":")[0] for line in (await reply("/log"))[2:]] == [
        "#2 Ann beats @a and 3 others",
        "#1 Ann beats @a, @b, @c",
    ]


async def test_a_void_outlives_the_player_whose_roll_it_struck(club, reply):
    await club.say("/roll")
    await club.say("/void 1", club.join("Mod", manage_messages=True))
    await club.forget()
    assert "#2 Mod strikes out a forgotten player's #1" in await reply("/log")

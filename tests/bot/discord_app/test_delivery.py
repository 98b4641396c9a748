"""How replies reach Discord: controls, pictures, pings, and what happens when one is refused."""

import asyncio
import threading

import pytest

from bot.commands.registry import COMMANDS
from bot.messages import Button, Chart, Menu, Option, Picture, Player, Reply, Show
from bot.pipeline.command import Action, Command, Group
from bot.views.markup import ping, who

ORIGINAL = "/webhooks/*/messages/@original"


@pytest.fixture
async def echo(club, monkeypatch):
    """A new command, `/echo`. Its first reply is the test's; later ones repeat their line."""
    replies = []

    async def read(line, context):
        return line

    async def run(line, context):
        await context.request.acknowledge()
        return replies.pop() if replies else Reply(f"heard {line}")

    command = Command("echo", Group.ASK, "echo", "Echo.", {"a": "a"}, Action(read, run))
    monkeypatch.setitem(COMMANDS, "echo", command)
    await club.restart()

    async def echo(reply):
        replies.append(reply)
        return await club.say("/echo go")

    echo.replies = replies
    return echo


async def test_menus_and_buttons_send_their_own_lines_after_a_restart(club, echo):
    options = [Option("Siam", "siam"), Option("Peru", "peru", "3 armies")]
    menus = [Menu(prompt, "echo", "from", Show.PRIVATE, options) for prompt in ("One", "Two")]
    lines = ["short", "a" * 200 + " more", "🎲" * 60, "a" * 200, "short"]
    buttons = [Button(f"B{n}", "echo", line, Show.PRIVATE) for n, line in enumerate(lines)]
    answer = await echo(Reply("Pick", menus=menus, buttons=buttons))
    await club.restart()
    assert (await club.pick(answer, "Two", "Peru")).headline == "heard from peru"
    assert list(answer.buttons) == ["B0", "B1", "B2", "B3"]
    assert answer.footer.count("a" * 200) == 1
    for label, line in zip(answer.buttons, lines, strict=False):
        assert (await club.press(answer, label)).headline == f"heard {line}"


async def test_a_picture_comes_with_its_reply_or_else_its_text_does(echo, caplog):
    drawn = await echo(Reply("Map", picture=Picture("A map.", lambda: b"png", ["in words"])))
    assert (await drawn.file("map.png"), "in words" in drawn.text) == (b"png", False)
    assert drawn.attachments["map.png"].description == "A map."

    failed = await echo(Reply("Map", picture=Picture("A map.", lambda: 1 / 0, ["in words"])))
    assert (failed.attachments, "in words" in failed.text) == ({}, True)
    assert "A picture failed" in caplog.text
    caplog.clear()


async def test_a_board_too_long_for_a_message_is_cut_between_lines(echo):
    lines = [f"Realm {number}: {'🔺 Land (north) 3 ' * 10}end" for number in range(64)]
    answer = await echo(Reply("Map", ["First."], picture=Picture("A map.", lambda: b"", lines)))
    assert "First.\nRealm 0: " in answer.text and "Realm 15: " in answer.text
    assert "end\nThe rest of the board is too long to show here." in answer.text


async def test_a_chart_that_repeats_its_text_is_left_out(echo):
    for repeats in False, True:
        answer = await echo(Reply("Odds", ["…"], chart=Chart("alt", lambda: b"png", repeats)))
        assert list(answer.attachments) == ([] if repeats else ["chart.png"])


async def test_a_late_chart_does_not_bring_back_a_message_that_was_replaced(club, echo):
    drawing, replaced = threading.Event(), threading.Event()

    def draw():
        drawing.set()
        replaced.wait(60)
        return b"png"

    echo.replies.append(Reply("First", ["…"], chart=Chart("alt", draw)))
    first = await club.deliver_only(club.command("echo", "go"))
    await asyncio.to_thread(drawing.wait, 60)
    await club.deliver_only(club.forge(first, "replace:echo again", club.ann))
    replaced.set()
    await club.env.settle()
    assert (first.message.content, list(first.message.attachments)) == ("heard again", [])


async def test_only_the_player_in_pings_is_notified_and_by_a_message_of_its_own(club, echo):
    bob, cat = Player(str(club.bob.id), "Bob"), Player(str(club.cat.id), "Cat")
    then = Reply(f"{ping(bob)}, after {who(cat)} <@{club.cat.id}>", pings=[bob])
    answer = await echo(Reply(f"{who(bob)} and {who(cat)}", then=then))
    assert answer.headline == "Bob and Cat"
    assert answer.then.headline.startswith(f"<@{club.bob.id}>, after Cat")
    assert club.pinged() == [club.bob.id]


async def test_a_second_message_is_private_if_it_says_so(echo):
    last = await echo(Reply("First", then=Reply("Second", private=True)))
    assert (last.headline, last.private, last.then) == ("Second", True, None)


async def test_a_roll_that_automod_refuses_is_shown_without_the_players_words(club):
    club.env.inject_error("PATCH", ORIGINAL, status=400, code=200000)
    answer = await club.say("/attack 30 20 @Rudest # rudeword", club.join("Rudename"))
    assert ("30" in answer.text, "#1" in answer.text, club.count()) == (True, True, 1)
    assert "rude" not in answer.text.lower()


@pytest.mark.parametrize(("code", "times"), [(200000, 2), (50035, 1)])
async def test_a_roll_that_cannot_be_shown_at_all_says_where_it_is(club, code, times):
    club.env.inject_error("PATCH", ORIGINAL, status=400, code=code, times=times)
    answer = await club.say("/attack 30 20")
    assert ("see `/log`" in answer.headline, answer.private, club.count()) == (True, False, 1)


async def test_a_mended_line_is_a_button_that_rolls_once(club):
    refusal = await club.say("/attack 20 10 capitol # `Siam`")
    assert (refusal.private, club.count()) == (True, 0)
    assert refusal.headline.endswith("Try `/attack 20 10 capital # 'Siam'`.")
    (label,) = refusal.buttons
    assert not (await club.press(refusal, label)).private
    assert (await club.press(refusal, label)).private
    assert club.sql("SELECT line, note FROM entries") == [("20 10 capital", "`Siam`")]


async def test_an_ambiguous_line_has_a_button_for_each_reading_and_only_one_rolls(club):
    refusal = await club.say("/attack 300 100,100,100")
    first, *others = refusal.buttons
    assert first == "300 100, 100, 100"
    await club.press(refusal, first)
    for label in others:
        assert (await club.press(refusal, label)).private
    assert club.sql("SELECT line FROM entries") == [("300 100, 100, 100",)]


async def test_a_line_with_nothing_to_mend_is_told_the_form_and_gets_no_button(club):
    refusal = await club.say("/attack armies")
    assert ("attacker's armies, then" in refusal.headline, refusal.buttons) == (True, {})


async def test_a_shared_answer_says_whose_it_is(club):
    answer = await club.say("/odds 20 15", club.bob)
    assert "Bob" not in answer.text
    assert "Shared by Bob." in (await club.press(answer, "Share", club.bob)).text


async def test_a_player_whose_name_is_unknown_or_refused_is_shown_as_a_mention(club, echo):
    answer = await echo(Reply(f"{who(Player(str(club.bob.id)))} and {who(Player('@dan'))}"))
    assert answer.headline == f"<@{club.bob.id}> and @dan"
    club.env.inject_error("PATCH", ORIGINAL, status=400, code=200000)
    assert (await club.say("/attack 30 20")).headline.startswith(f"<@{club.ann.id}> ")
    assert club.pinged() == []

"""How a board game ends: by agreement, or in each way of winning. And then a rematch."""

import json
from dataclasses import replace

import pytest

from bot.log.audit.faults import Fault
from bot.log.audit.verify import verify_files
from engine.board import CLASSIC_MAP, Mission
from tests.engine.board.positions import board

HELD = {"Siam": (0, 60), "Alaska": (2, 3), "Peru": (3, 2)}
FOUR = [[]] * 4


def over(club):
    return club.sql("SELECT ended IS NOT NULL FROM games ORDER BY id DESC")[0][0]


async def vote(club, player):
    question = await club.say("/game end", player)
    assert (question.private, over(club)) == (True, False)
    return await club.press(question, "Yes, end it", player)


def with_missions(position, *missions):
    seats = zip(position.seats, missions, strict=True)
    return replace(position, seats=tuple(replace(s, mission=m, dealt_mission=m) for s, m in seats))


async def test_more_than_half_of_those_still_playing_must_agree(club, table):
    await table.begin(position=board(HELD, FOUR))
    first = await vote(club, club.ann)
    assert first.headline == "🔺\xa0Ann **votes to end the game**. It takes 2 more."
    assert club.pinged()[-3:] == [player.id for player in table.players[1:]]
    assert (await club.say("/game end")).headline == first.headline
    assert "2 more" in (await club.press(first, "End it")).headline
    assert "1 more" in (await club.press(first, "End it", club.bob)).headline
    await club.press(first, "Play on", club.ann)
    assert "1 more" in (await vote(club, club.cat)).headline
    ended = await vote(club, club.ann)
    ((seed,),) = club.sql("SELECT seed FROM games")
    assert ended.headline == "Ann **ends the game**, with 3 of 4 agreed"
    assert ("ended early" in ended.then.text, seed.hex() in ended.then.footer) == (True, True)


async def test_the_ending_has_the_games_highlights_up_to_its_last_move(table):
    await table.begin(position=board({"Siam": (0, 60), "India": (1, 4)}, [[], []], rest=None))
    ending = (await table.say("/attack siam india")).then
    assert "**Biggest battle**: #2, Ann, 60 v 4" in ending.text


async def test_a_vote_lapses_once_its_time_is_up(club, table):
    await table.begin(options="7d", position=board(HELD, FOUR))
    await vote(club, club.ann)
    await vote(club, club.bob)
    table.wait(hours=7 * 24 - 1)
    await table.say("/done")
    table.wait(hours=2)
    assert "2 more" in (await vote(club, club.cat)).headline


async def test_a_vote_stands_for_a_turns_limit_if_that_is_longer_than_a_day(club, table):
    await table.begin(options="7d", position=board(HELD, FOUR))
    await vote(club, club.ann)
    table.wait(hours=7 * 24 - 1)
    assert "1 more" in (await vote(club, club.bob)).headline


@pytest.mark.parametrize("starter", ["resigns", "is forgotten"])
async def test_whoever_is_out_or_never_sat_has_no_say(club, table, starter):
    await table.begin(position=board(HELD, FOUR))
    question = await club.say("/game end")
    await (table.resign(club.ann) if starter == "resigns" else club.forget(club.ann))
    for refused in (
        await club.press(question, "Yes, end it"),
        await club.say("/game end"),
        await club.say("/game end", club.join("Eve")),
    ):
        assert "Only those who are still playing" in refused.headline
    assert not over(club)


async def test_a_typed_confirmation_still_asks_even_a_moderator(club, table):
    await table.begin(position=board(HELD, FOUR))
    moderator = club.join("Mod", manage_messages=True)
    assert ((await club.say("/game end confirm", moderator)).private, over(club)) == (True, False)
    await vote(club, moderator)
    assert over(club)


async def test_a_moderators_vote_is_one_vote_and_ending_outright_asks_first(club, table):
    seated, onlooker = (club.join(name, manage_messages=True) for name in ("Mod", "Max"))
    await table.begin(position=board(HELD, FOUR), players=[club.ann, club.bob, club.cat, seated])
    first = await vote(club, club.ann)
    assert "1 more" in (await club.press(first, "End it", seated)).headline
    question = await club.press(first, "End it", onlooker)
    assert (question.private, "with no vote" in question.headline) == (True, True)
    assert "Only a moderator" in (await club.press_late(question, "Yes, end it", club.bob)).headline
    assert not over(club)
    await club.press(await club.say("/game end", seated), "End it outright", seated)
    assert over(club)


async def test_the_table_is_called_once_however_its_caller_votes(club, table):
    await table.begin(position=board(HELD, FOUR))
    first = await vote(club, club.ann)
    pinged = club.pinged()
    for label in "End it", "Play on", "Play on", "End it":
        await club.press(first, label)
    assert club.pinged() == pinged
    assert table.moves == ["seat 0 votes to end", "seat 0 plays on", "seat 0 votes to end"]


async def test_a_finished_games_buttons_say_that_it_is_over(club, table):
    await table.begin(position=board(HELD, FOUR))
    attack = await table.say("/attack siam china")
    battle = await table.say("/battle china mongolia")
    await table.end()
    for answer in attack, battle:
        for label, id_ in answer.buttons.items():
            if "after" in id_:
                assert "a game that is over" in (await club.press_late(answer, label)).headline


@pytest.mark.parametrize(
    ("held", "how", "order"),
    [
        (
            {"Siam": (0, 9), "Peru": (1, 2), "Ural": (2, 4)},
            "**the most armies** after 1 round",
            "Ann Cat Bob",
        ),
        (
            {"Siam": (0, 2), "Peru": (1, 3), "Ural": (2, 2), "China": (2, 1)},
            "**more territories**",
            "Cat Bob Ann",
        ),
        ({"Siam": (0, 2), "Peru": (1, 3), "Ural": (2, 3)}, "**the earlier turn**", "Bob Cat Ann"),
    ],
)
async def test_a_round_limit_ends_with_the_order_and_what_decided_it(table, held, how, order):
    turn = await table.begin(options="1 round", position=board(held, rest=None))
    assert ("round 1 of 1" in turn.footer, "the last round" in turn.text) == (True, True)
    await table.say("/done")
    for name in "peru", "ural":
        await table.say(f"/place {name}")
        ending = (await table.say("/done")).then
    first, *places = ending.embed.description.splitlines()[:4]
    assert (how in first, [line.split()[2] for line in places]) == (True, order.split())
    assert table.club.pinged()[-1] == getattr(table.club, order[:3].lower()).id


async def test_a_mission_is_secret_until_it_wins_and_then_all_are_shown(club, table):
    asia = Mission(("Asia", "Africa"))
    position = with_missions(
        board({"Siam": (0, 60), "China": (2, 1)}), Mission(put_out=2), asia, asia
    )
    await table.begin(options="missions", position=position)
    own = await club.say("/cards")
    assert (own.private, "put ⭐\xa0Cat out. They have 1 territory" in own.text) == (True, True)
    bobs = (await club.say("/cards", club.bob)).text
    assert "hold Asia and Africa. You have 16 of the 18" in bobs
    assert "ission" not in (await club.say("/cards", club.join("Dan"))).text
    assert b"Africa" not in (await table.exported()).read_bytes()

    ending = (await table.say("/attack siam china")).then
    assert ending.embed.description.splitlines()[:7] == [
        "Won by **a secret mission**: to put ⭐\xa0Cat out.",
        f"**1.** 🔺\xa0Ann · {table.position.total_armies(0)} armies, 2 lands",
        "Mission: put ⭐\xa0Cat out",
        "**2.** 🔷\xa0Bob · 40 armies, 40 lands",
        "Mission: hold Asia and Africa",
        "**3.** ⭐\xa0Cat · out on turn 1, by 🔺",
        "Mission: hold Asia and Africa",
    ]
    assert club.pinged()[-2:] == [club.ann.id, club.cat.id]


async def test_shuffling_the_unseen_missions_changes_no_reply_to_anybody_else(club, table):
    seen, own = [], Mission(territories=24)
    for others in (Mission(put_out=0), Mission(("Asia", "Africa"))), (own, Mission(put_out=1)):
        position = with_missions(board({"Siam": (0, 60), "Alaska": (2, 3)}), own, *others)
        shown = [await table.begin(options="missions 1000h", position=position)]
        shown += [await table.say(line) for line in ("/cards", "/map", "/odds siam china")]
        shown.append(await club.say("/cards", club.join("Dan")))
        seen.append([(a.text.partition("Time is up")[0], list(a.buttons)) for a in shown])
        await table.end()
    assert seen[0] == seen[1]


async def test_taking_a_capital_is_news_and_the_last_one_wins(club, table):
    position = board({"Siam": (0, 60), "Mongolia": (2, 1), "Alaska": (2, 3)})
    await table.begin(
        options="capitals", position=replace(position, capitals=("Siam", "China", "Mongolia"))
    )
    await table.say("/attack siam china")
    assert "Ann took the capital **China**" in (await table.say("/done")).then.text
    for name in "peru", "alaska":
        await table.say(f"/place {name}")
        await table.say("/done")
    await table.say("/place china")
    ending = (await table.say("/attack china mongolia")).then
    assert "**holding the capitals** Siam, China and Mongolia" in ending.text


@pytest.mark.parametrize(
    "change",
    [
        lambda result: result["order"].reverse(),
        lambda result: result.update(won_by="mission"),
        lambda result: result["missions"][0].update(territories=5),
    ],
)
async def test_the_verifier_checks_the_result_and_the_missions(club, table, change):
    assert "Mission" in (await table.begin(3, "missions")).buttons
    for player in club.ann, club.cat:
        await table.resign(player)
    path = await table.exported()
    result = verify_files(path).games[0].record["result"]
    assert (result["won_by"], result["order"], result["out"]) == ("conquest", [1, 2, 0], [0, 2])
    export = json.loads(path.read_text("utf-8"))
    change(export["channels"][0]["games"][0]["result"])
    path.write_text(json.dumps(export), "utf-8")
    with pytest.raises(Fault, match="another result"):
        verify_files(path)


async def test_a_rematch_is_a_lobby_with_the_same_options_that_pings_the_same_people(club, table):
    await table.begin(3, "fixed 10 rounds 1 easy computer # Friday")
    ending = await table.end()
    lobby = await club.press(ending, "Rematch", club.ann)
    assert club.pinged()[-2:] == [club.bob.id, club.cat.id]
    assert lobby.embed.description.splitlines()[:2] == ["🔺 Ann", "🔷 Bot1 · easy computer"]
    assert club.sql("SELECT DISTINCT rules, name FROM games") == [
        ("board fixed classic 24h 10 rounds", "Friday")
    ]
    assert "Review" in (await club.say("/game review")).headline  # of the game before
    assert "running here already" in (await club.press(ending, "Rematch", club.cat)).headline


def test_scripts_get_the_round_the_capitals_the_mission_and_the_way_of_winning(riskbot):
    riskbot("game start board @ann @bob capitals 5 rounds")
    now = json.loads(riskbot("map --json").out)
    assert (now["round"], now["rounds"], "won_by" in now) == (1, 5, False)
    assert {name: now["territories"][at]["owner"] for name, at in now["capitals"].items()} == {
        "ann": "ann",
        "bob": "bob",
    }
    riskbot("game resign confirm")
    assert json.loads(riskbot("map --json").out)["won_by"] == "conquest"
    riskbot("game start board @ann @bob @cat missions")
    mission = json.loads(riskbot("cards --json").out)["mission"]
    assert list(mission) == [
        "continents",
        "other_continents",
        "territories",
        "armies_each",
        "put_out",
    ]
    assert mission["put_out"] in (None, "ann", "bob", "cat")
    assert set(mission["continents"]) <= {each.name for each in CLASSIC_MAP.continents}
    ended = json.loads(riskbot("game end --json").out)
    assert (len(ended["seed"]), ended["winner"]) == (64, None)

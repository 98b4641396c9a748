"""A game master's dice, in the simulated Discord.

With SEED and nonce 0 the dice are worked out here from docs/verification.md alone.
"""

import json
from hashlib import shake_256
from itertools import islice
from pathlib import Path

import pytest

from bot.log.audit.faults import Fault
from bot.log.audit.verify import verify_files
from bot.log.computers import NONCE_STEP
from bot.messages import Player

SEED = bytes(range(32))


def stream(seed=SEED, nonce=0):
    block = shake_256(seed + f"riskbot/1:{nonce}:0".encode()).digest(4096)
    return (byte % 6 + 1 for byte in block if byte < 240)


def fought(armies, defenders, dice, rounds=1000):
    """The armies left on each side."""
    while armies > 1 and defenders and (rounds := rounds - 1) >= 0:
        attack = sorted(islice(dice, min(3, armies - 1)), reverse=True)
        defence = sorted(islice(dice, min(2, defenders)), reverse=True)
        for ours, theirs in zip(attack, defence, strict=False):
            armies, defenders = armies - (ours <= theirs), defenders - (ours > theirs)
    return armies, defenders


@pytest.fixture(autouse=True)
def fixed_seed(monkeypatch, undrawn):
    monkeypatch.setattr("secrets.token_bytes", lambda size: SEED[:size])


async def exported(club):
    answer = await club.say("/log export")
    Path("log.json").write_bytes(await answer.file("riskbot-log.json"))
    return json.loads(Path("log.json").read_text("utf-8"))


def entries(export):
    return export["channels"][0]["entries"]


def verified(export):
    Path("log.json").write_text(json.dumps(export))
    return verify_files(Path("log.json"))


async def test_plain_dice_are_summed_with_what_is_added(club):
    first, second = islice(stream(), 2)
    assert f"2d6+1 · **{first + second + 1}**" in (await club.say("/roll 2d6 + 1")).headline
    assert f"2d6-20 · **−{20 - first - second}**" in (await club.say("/roll 2d6-20")).headline
    d36 = 6 * (first - 1) + second
    assert (await club.say("/roll d36")).headline == f"Ann rolls 1d36 · **{d36}**"
    assert f"rolls 1d36: {d36}" in (await club.say("/log")).text


async def test_only_six_sided_dice_count_among_a_players_faces(club):
    await club.say("/roll 100d4")
    await club.say("/roll 5d6")
    assert club.sql("SELECT a1 + a2 + a3 + a4 + a5 + a6 FROM entries") == [(0,), (5,)]


async def test_a_shuffle_and_a_pick_show_the_items_as_text(club):
    items = ["Ann", "*Bob*", "New York", "Zoë", "@everyone", "f"]
    shown = ["Ann", r"\*Bob\*", "New York", "Zoë", "@\u200beveryone", "f"]
    first = shown[next(stream()) - 1]  # six items take one die
    shuffled = await club.say(f"/roll shuffle {', '.join(items)} # seats")
    lines = shuffled.embed.description.splitlines()
    assert lines[0] == f"**1.** {first}"
    assert sorted(line.partition(" ")[2] for line in lines) == sorted(shown)
    assert (await club.say(f"/roll pick {', '.join(items)}")).headline == f"Ann picks {first}"
    assert f"shuffles 6: {first}" in (await club.say("/log zoe")).text
    assert "**holds**" in (await club.say("/verify 1")).headline


@pytest.mark.parametrize("terrain", ["", "capital"])
async def test_several_rounds_keep_their_dice_and_are_totalled(club, terrain):
    armies, defenders = fought(100, 100, stream(), rounds=20)
    answer = await club.say(f"/roll 3v2 {terrain} x20")
    assert len(answer.embed.description.splitlines()) == 20
    losses = club.sql("SELECT attacker_losses, defender_losses FROM entries")
    assert losses == [(100 - armies, 100 - defenders)]


@pytest.mark.parametrize(("limit", "rounds"), [("rounds 5", 5), ("max 5 rounds", 5), ("once", 1)])
async def test_an_attack_stops_after_so_many_rounds(club, limit, rounds):
    armies, defenders = fought(25, 20, stream(), rounds)
    answer = await club.say(f"/attack 25 v 20 {limit}")
    assert f"stops after {rounds} round" in answer.headline
    assert f"25 v 20 → {armies} v {defenders}" in (await club.say("/log")).text
    odds = await club.say(f"/odds {armies} v {defenders}")
    assert answer.text.partition("From here, ")[2].split()[0] in odds.headline


async def test_a_battle_that_ends_within_its_rounds_reads_as_any_other(club):
    assert "takes the territory" in (await club.say("/attack 90 v 1 rounds 50")).headline


async def test_each_order_has_its_own_entry_note_and_dice(club):
    await club.say("/game start")
    answer = await club.say(f"/attack Texas 10 -> New York 5; 8 v 3 <@{club.bob.id}>; 12 v 4 # t3")
    assert answer.headline == "Ann rolls 3 orders · t3"
    lines = answer.embed.description.splitlines()
    for nth, (armies, defenders) in enumerate([(10, 5), (8, 3), (12, 4)]):
        left = fought(armies, defenders, stream(nonce=answer.message.id + nth * NONCE_STEP))
        assert lines[nth].startswith(f"**#{nth + 1}**")
        assert "{} v {} → {} v {}".format(armies, defenders, *left) in lines[nth]
    assert lines[0].endswith("Texas → New York")
    assert club.sql("SELECT note FROM entries") == [("Texas → New York: t3",), ("t3",), ("t3",)]
    assert club.pinged() == [club.bob.id]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/attack 10 v 5; 1 v 3; 12 v 4", "Order 2: 1 army cannot attack"),
        ("/attack 10 v 5; 8", "Order 2: The defender's count is missing"),
        ("/attack 10 v 5; he hits back with 8", "Order 2:"),
        ("/attack " + "3 v 1;" * 21, "at most 20 orders"),
        ("/attack 9000 v 5; 2000 v 5", "10,000 armies"),
        ("/attack 10 v 5; 8 v 3 for @Bob; 6 v 2", "for every order?"),
        ("/attack 10 v 5,3 rounds 2", "not a path"),
        ("/attack 10 v 5 rounds 0", "from 1 to"),
        ("/attack 10 v 5 for 3 times", "rolled once"),
        ("/attack Maybe 10 v 5", "`Maybe`"),
        ("/attack Texas 10 v Capitol 5", "`Capitol`"),
        ("/battle 10 v 5; 8 v 3", "`/attack`"),
        ("/battle 10 v 5 rounds 2", "`/attack`"),
        ("/roll 101d6", "1 to 100"),
        ("/roll d1001", "2 to 1,000 sides"),
        ("/roll d1", "2 to 1,000 sides"),
        ("/roll 2d6+1d4", "`+"),
        ("/roll 3v2 x21", "1 to 20 rounds"),
        ("/roll shuffle Ann", "two or more"),
        ("/roll pick 2 of a, b, c", "draws one"),
        ("/roll pick 1,000, 2,500", "`/roll pick 1000, 2500` or `/roll pick 1, 000, 2, 500`"),
        ("/roll shuffle " + "a," * 51, "at most 50"),
    ],
)
async def test_bad_input_names_its_cause_and_rolls_nothing(club, line, cause):
    answer = await club.say(line)
    assert cause in answer.headline
    assert (answer.private, club.count()) == (True, 0)


@pytest.mark.parametrize("typed", ["Ann Bob Cat", "Ann, Bob and Cat", "Ann and Bob and Cat"])
async def test_a_list_that_lacks_commas_is_one_tap_away(club, typed):
    await club.press(await club.say(f"/roll shuffle {typed}"), "shuffle Ann, Bob, Cat")
    assert club.sql("SELECT items FROM entries") == [('["Ann", "Bob", "Cat"]',)]


async def test_orders_are_logged_all_or_none_and_only_once(club):
    sent = club.command("attack", "10 v 5; 8 v 3; 12 v 4")
    club.sql("""CREATE TRIGGER refuse BEFORE INSERT ON entries WHEN NEW.line = '6 2'
        BEGIN SELECT RAISE(IGNORE); END""")
    assert "nothing was rolled" in (await club.say("/attack 10 v 5; 6 v 2")).headline
    assert club.count() == 0
    await club.deliver(sent)
    again = club.command("attack", "10 v 5; 8 v 3; 12 v 4")
    club.sql("UPDATE entries SET interaction = ? WHERE number = 1", int(again[1]["id"]))
    (shown,) = await club.deliver(again)
    assert (club.count(), shown.footer[:8]) == (3, "#1 to #3")


async def test_twenty_orders_with_the_longest_names_fit_a_message(club):
    for letter in "ab":
        player = club.join(letter)
        await club.say("/roll", player)
        club.sql("UPDATE players SET name = ? WHERE player = ?", "_" * 32, str(player.id))
    club.sql("UPDATE players SET alias = claim")
    answer = await club.say("/attack " + "; ".join(["300 1 @a,1 @b"] * 20))
    assert len(answer.embed.description) <= 4096
    assert len(answer.embed.description.splitlines()) == 20


async def test_a_roll_for_another_player_is_their_luck_and_says_who_rolled(club):
    await club.say("/roll d20", club.bob)
    answer = await club.say(f"/attack 30 v 20 <@{club.ann.id}> for @Bob")
    assert answer.headline.startswith("Bob ")
    assert answer.headline.endswith("against Ann · rolled by Ann")
    rows = club.sql("SELECT luck FROM entries WHERE number = 2")
    for name, armies in ("Bob", rows[0][0]), ("Ann", -rows[0][0]):
        luck = await club.say(f"/luck @{name}")
        assert f"{name}, **{armies:+.1f} armies**".replace("-", "−") in luck.headline
    assert "(rolled by Ann)" in (await club.say("/log @Bob")).text


async def test_one_for_covers_every_order_and_every_step_of_a_battle(club):
    await club.say("/attack 10 v 5; 8 v 3 for @Bob")
    await club.say("/attack 10 v 5 for @Cat; 8 v 3 for @Ann")
    await club.press(await club.say("/battle 30 v 20 for @Dan"), "Roll")
    keys = [key for (key,) in club.sql("SELECT beneficiary FROM entries")]
    assert keys == ["@bob", "@bob", "@cat", "", "@dan", "@dan"]


@pytest.fixture
async def game(club):
    """A whole game, exported."""
    await club.say("/game start")
    await club.say("/roll 3d20")
    await club.say("/roll shuffle Xena, Yuri, Zed")
    await club.say(f"/attack 10 v 5; 8 v 3 rounds 2 for <@{club.bob.id}>")
    await club.say(f"/roll pick <@{club.cat.id}>, Walt", club.bob)
    await club.say("/roll 3v2 x3 for @Cat")
    assert verified(await exported(club)).sealed == 6
    await club.say("/game end")
    return await exported(club)


DOCTORED = [
    (0, "faces", lambda faces: [faces[0] % 20 + 1, *faces[1:]], "other faces"),
    (1, "faces", lambda faces: faces[::-1], "another draw"),
    (1, "items", lambda items: items[::-1], "other items"),
    (1, "items", lambda items: [], "lacks its items"),
    (1, "salt", lambda _: None, "lacks its items"),
    (2, "beneficiary", lambda _: "@eve", "another player"),
    (2, "beneficiary", lambda _: "", "another player"),
    (2, "salt", lambda _: None, "another player"),
    (0, "beneficiary", lambda _: "@eve", "another player"),
    (2, "nth", lambda _: 2, "out of its place"),
    (3, "nonce", lambda nonce: str(int(nonce) + 1), "losses|next nonce"),
    (5, "line", lambda _: "3v2 rounds 4", "losses"),
]


async def test_the_verifier_catches_a_doctored_face_order_or_beneficiary(game):
    fingerprint = verified(game).games[0].fingerprint
    for place, key, change, cause in DOCTORED:
        export = json.loads(json.dumps(game))
        entries(export)[place][key] = change(entries(export)[place][key])
        with pytest.raises(Fault, match=f"#{place + 1}.*({cause})"):
            verified(export)
    entries(game)[2].update(beneficiary="", salt=None, seal=None)
    assert verified(game).games[0].fingerprint != fingerprint


async def test_the_verifier_refuses_an_order_with_a_chosen_nonce_before_the_seed_is_out(club):
    """The losses can't be replayed yet, so nothing else would give it away."""
    await club.say("/game start")
    await club.say("/attack 10 v 5; 8 v 3")
    export = await exported(club)
    verified(export)
    first, second = entries(export)
    for step in 1, NONCE_STEP + 1, 2 * NONCE_STEP:
        second["nonce"] = str(int(first["nonce"]) + step)
        with pytest.raises(Fault, match=r"#2.*next nonce"):
            verified(export)


async def test_forget_reaches_items_and_beneficiaries_and_the_proof_stands(club, game):
    fingerprint = verified(game).games[0].fingerprint
    await club.say("/roll d6", club.cat)  # which claims `@cat`
    for player, gone in [
        (club.cat, [str(club.cat.id), "@cat", "Walt"]),
        (club.bob, [str(club.bob.id)]),
        (club.ann, ["Xena", entries(game)[1]["salt"]]),
    ]:
        assert all(text.encode() in stored(club) for text in gone)
        await club.forget(player)
        assert not any(text.encode() in stored(club) for text in gone)
        assert verified(await exported(club)).games[0].fingerprint == fingerprint
    assert "The items have been erased." in (await club.say("/log 2")).text
    assert (await club.say("/log 3")).headline.startswith("A forgotten player")


async def test_a_step_in_flight_does_not_bring_an_erased_beneficiary_back(club, monkeypatch):
    opened, append = (
        await club.say(f"/battle 30 20 for <@{club.bob.id}>"),
        club.store.entries.append,
    )

    async def erasing_first(*what):
        await club.store.erasure.player(Player(str(club.bob.id)))
        return await append(*what)

    monkeypatch.setattr(club.store.entries, "append", erasing_first)
    await club.press(opened, "Roll")
    assert club.sql("SELECT beneficiary FROM entries") == [("",), ("",)]
    assert verified(await exported(club)).replayed == 1


def stored(club):
    return b"".join(path.read_bytes() for path in club.store.path.parent.glob("risk.db*"))


def test_every_line_of_the_help_works_in_a_terminal_with_json(riskbot):
    def data(*words):
        run = riskbot("--json", *words)
        assert run.status == 0, run.err
        return json.loads(run.out)

    data("game", "start")
    dice = data("roll", "2d6+1")
    assert dice["faces"] == list(islice(stream(nonce=1), 2))
    assert dice["total"] == sum(dice["faces"]) + 1
    assert sorted(data("roll", "shuffle Ann, Bob, Cat")["drawn"]) == ["Ann", "Bob", "Cat"]
    assert data("roll", "pick red, blue")["drawn"] == [["blue", "red"][next(stream(nonce=3)) % 2]]
    assert len(data("roll", "3v2 x3")["dice"]) == 3
    assert data("attack", "25 v 10 once")["rounds"] == 1
    orders = data("attack", "Texas 10 -> Ohio 5; 8 v 3 for @Bob")["entries"]
    assert [(one["nonce"], one["beneficiary"]) for one in orders] == [("6", "@bob"), ("7", "@bob")]


def test_the_documented_example_verifies():
    found = verify_files(Path(__file__).parents[3] / "data/v4/export.json")
    assert (found.version, found.replayed) == (4, 7)


async def test_nothing_suggests_these_to_somebody_who_only_rolls_battles(club):
    said = [
        (await club.say(line)).text for line in ("/attack 10 5", "/attack 7", "/roll x", "/help")
    ]
    for command, typed in ("attack", ""), ("attack", "10 5"), ("roll", ""), ("roll", "3v2"):
        said += [
            c["name"] for c in await club.ann.autocomplete(club.channel, command, "line", typed)
        ]
    for form in "shuffle", "pick ", "d20", "x3", "for @", "; 8", "rounds 5", "master":
        assert not any(form in text for text in said)


@pytest.mark.parametrize(
    ("typed", "logged"),
    [
        ("/attack Texas 10 -> Ohio 5", ("10 5", "Texas → Ohio")),
        ("/attack Isle of Man 10 Vs North-East USA 5", ("10 5", "Isle of Man → North-East USA")),
        ("/attack 25 v 10 max 5 rounds", ("25 10 rounds 5", "")),
        ("/roll 3 vs 2 x3", ("3v2 rounds 3", "")),
        ("/roll D20 # luck", ("1d20", "luck")),
        ("/roll 3d8 -1", ("3d8-1", "")),
        ("/roll pick 100,200,300", ("pick 3", "")),
        ("/roll pick one of red; blue, or green", ("pick 3", "")),
    ],
)
async def test_a_line_is_logged_as_what_it_means(club, typed, logged):
    await club.say(typed)
    assert club.sql("SELECT line, note FROM entries") == [logged]

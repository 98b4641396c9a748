"""Hurried lines, through the real client: what is rolled, what is said, and what is offered."""

import pytest


def logged(club):
    return [line for (line,) in club.sql("SELECT line FROM entries ORDER BY number")]


async def test_a_hurried_line_rolls_as_the_clean_one(club):
    same = {
        "10 5 until 2 defenders": "10 5 down to 2",
        "10 5 stop at 3 defenders": "10 5 down to 3",
        "10 5 leave 3": "10 5 keep 3",
        "10 5 until 3 left": "10 5 keep 3",
        "`100 40`": "100 40",
    }
    plain = ["10 -> 5", "10 → 5", "10>5", "10 into 5", "5 with 10", "with 10 against 5", "10a 5d"]
    plain += ["att 10 def 5", "5 defenders 10 attackers", "10 5 true random"]
    same |= dict.fromkeys(plain, "10 5")
    for typed in same:
        assert not (await club.say(f"/attack {typed}")).private
    assert logged(club) == list(same.values())


async def test_defenders_are_found_however_they_are_named(club):
    for player in club.bob, club.cat, club.join("Ann Smith"):
        await club.say("/roll 1d6", player)
    against = {
        "10 vs @Bob's 5": "10 v 5 · against Bob",
        "10 5 @Ann Smith": "10 v 5 · against Ann Smith",
        "11 3 @Bob, 2 @Cat": "11 v 3, 2 · against Bob, Cat",
    }
    for typed, shown in against.items():
        assert (await club.say(f"/attack {typed}")).headline.endswith(shown)
    stranger = await club.say("/attack 10 5 @Dee Jones")
    assert (stranger.private, club.count()) == (True, 6)


async def test_a_players_bare_name_is_offered_as_the_defender(club):
    await club.say("/roll 1d6", club.bob)
    refusal = await club.say("/attack 7 2 bob")
    assert list(refusal.buttons) == ["7 2 @bob"]
    assert "against Bob" in (await club.press(refusal, "7 2 @bob")).headline
    assert list((await club.say("/attack 7 2 bob", club.bob)).buttons) == ["7 2"]


async def test_territories_alone_need_a_board_or_their_armies(club):
    refusal = await club.say("/attack siam indonesia")
    assert ("no board here" in refusal.headline, refusal.buttons, club.count()) == (True, {}, 0)


@pytest.mark.parametrize(
    ("typed", "offer", "line"),
    [
        ("/attack 10 5 2 dice", "10 5 dice 2v2", "10 5 dice 2v2"),
        ("/attack 300 100,100,100", "300 100, 100, 100", "300 100, 100, 100"),
        ("/attack Siam 20 10 capitol", "Siam 20 10 capital", "20 10 capital"),
        ("/attack 20 10 balanced capital # Peru", "20 10 capital # Peru", "20 10 capital"),
        ("/attack 20 10 capitol bb", "20 10 capital", "20 10 capital"),
        ("/battle 20 10 balanced blitz", "20 10", "20 10"),
        ("/battle 20 10 wall,3", "20 v 10 wall", "20 10 wall"),
        ("/roll 2v2 bb", "2v2", "2v2"),
        ("/roll balanced", "3v2", "3v2"),
        ("/attack 20 5,3,2 end 6 keep 2", "Attack 20 v 5", "20 5 keep 2"),
        ("/attack 20 4,3 end 2; 9 5,1 balanced", "Attack 20 v 4", "20 4"),
        ("/battle 25 4 wall,(2,5),(1,1)", "Battle 25 v 4 wall", "25 4 wall"),
    ],
)
async def test_a_refused_line_rolls_only_when_its_offer_is_pressed_and_once(
    club, typed, offer, line
):
    refusal = await club.say(typed)
    assert (refusal.private, next(iter(refusal.buttons)), logged(club)) == (True, offer, [])
    assert not (await club.press(refusal, offer)).private
    assert (await club.press(refusal, offer)).private
    assert logged(club) == [line]


@pytest.mark.parametrize("typed", ["/attack 9 4 bb", "/battle 9 4 balanced", "/roll 3v2 balanced"])
async def test_balanced_blitz_is_never_rolled(club, typed):
    assert "I throw only fair dice" in (await club.say(typed)).headline
    assert club.count() == 0


async def test_a_plan_is_a_question(club):
    assert list((await club.say("/attack 12,8 v 15")).buttons) == ["12+8 v 15"]
    refusal = await club.say("/attack 12+8 v 15")
    assert "a question" in refusal.headline
    assert "`/odds 12+8 v 15`" in refusal.headline
    assert refusal.buttons["Odds"] == "private:odds 12+8 v 15"
    assert club.count() == 0


@pytest.mark.parametrize(
    ("typed", "line", "remark"),
    [
        ("/attack 10 5 # Siam keep 4", "10 5", "`keep 4` was in the note"),
        ("/battle 10 5 # Siam keep 4", "10 5", "`keep 4` was in the note"),
        ("/roll 3v2 # bunker", "3v2", "`bunker` was in the note"),
        ("/attack 10 5 # Siam @Cat", "10 5", "No defender was named"),
        ("/attack 12,8 15", "12 8,15", "`/odds 12+8 v 15`"),
        ("/attack 12 and 8 15", "12 8,15", "`/odds 12+8 v 15`"),
        ("/roll 5 3", "5v3", "For armies, use `/attack 5 3`"),
    ],
)
async def test_a_doubtful_line_is_rolled_as_typed_and_no_button_rolls_it_again(
    club, typed, line, remark
):
    answer = await club.say(typed)
    assert (remark in answer.text, answer.private, logged(club)) == (True, False, [line])
    assert set(answer.buttons) <= {"Show dice", "Odds as stacks", "Roll", "Blitz", "Retreat"}
    assert answer.buttons.get("Odds as stacks", "private:odds ").startswith("private:odds ")


@pytest.mark.parametrize("command", ["attack", "battle"])
async def test_territories_names_become_the_note(club, command):
    notes = {
        "Siam 10 -> Indonesia 5": "Siam → Indonesia",
        "10 5 siam": "Siam",
        "W. Aus. 10 v E. Aus. 5": "Western Australia → Eastern Australia",
        "10 5 russia": "Ukraine",
    }
    for typed, note in notes.items():
        assert (await club.say(f"/{command} {typed}")).headline.endswith(f" · {note}")
    assert logged(club) == ["10 5"] * len(notes)


async def test_a_second_clause_is_named_and_rolls_only_without_it(club):
    refusal = await club.say("/attack 30 v 12 then he hits back with 20")
    assert ("`then he hits back with 20`" in refusal.headline, logged(club)) == (True, [])
    await club.press(refusal, "30 v 12")
    assert logged(club) == ["30 12"]


@pytest.mark.parametrize("word", ["kee", "ka", "wes", "cent", "per", "bra", "asia", "north"])
async def test_the_start_of_a_name_is_no_label(club, word):
    assert (await club.say(f"/attack 10 5 {word}")).private
    assert club.count() == 0

"""The line of `/game start`, as people type it."""

import pytest

from engine import RiskError, Rules
from engine.board import Options
from engine.grammar.board.start_lines import Start, asks_for_board, parse_start

LEVELS = ("easy", "normal", "hard")


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("board", {}),
        ("board progressive", {}),
        ("board 2 days fixed cards", {"fixed": True, "turn_minutes": 2880}),
        ("board, flat rate, adjacent fort", {"fixed": True, "adjacent": True}),
        ("board 15 rounds", {"rounds": 15}),
        ("Secret Mission", {"missions": True}),
        ("board with capitals and ten rounds", {"capitals": True, "rounds": 10}),
        ("board 48h turns", {"turn_minutes": 2880}),
        ("board no timer", {"relaxed": True}),
        ("board relaxed 12h", {"relaxed": True, "turn_minutes": 720}),
        ("board no advice", {"advice": False}),
        ("board dice 2v2 # 3 hard bots", {"rules": Rules(2, 2)}),
    ],
)
def test_options_are_read_and_their_canonical_line_reads_the_same(line, options):
    expected = Options(**options)
    assert parse_start(line, LEVELS) == Start(expected)
    assert parse_start(str(expected), LEVELS) == Start(expected)


@pytest.mark.parametrize(
    ("line", "computers"),
    [
        ("solo", "normal normal normal"),
        ("solo hard", "hard hard hard"),
        ("solo 5 easy", "easy easy easy easy easy"),
        ("solo hard 2", "hard hard"),
        ("solo 2", "normal normal"),
        ("solo 2 rounds dice 2 v 2", "normal normal normal"),
        ("board 2 computers hard", "hard hard"),
        ("board 2 computers fixed hard", "hard hard"),
        ("2 hard bots 1 easy", "hard hard easy"),
        ("board 1 bot easy two bots normal", "easy normal normal"),
        ("board against a hard bot", "hard"),
    ],
)
def test_computers_are_counted_by_level(line, computers):
    start = parse_start(line, LEVELS)
    assert (start.computers, start.solo) == (tuple(computers.split()), "solo" in line)


def test_a_mention_is_a_player_whatever_it_spells():
    start = parse_start("board @Solo <@12> @hard, 3 computers # @cat", LEVELS)
    assert start == Start(Options(), ("normal",) * 3, False, ("@Solo", "<@12>", "@hard"))


@pytest.mark.parametrize(
    ("line", "cause", "offers"),
    [
        ("board missions capitals 12h", "both", ["board capitals 12h", "board missions 12h"]),
        ("board @Ann 15 turns fixed", "in rounds", ["board @Ann 15 rounds fixed"]),
        ("solo hard 12h", "no clock", ["solo hard"]),
        ("board misions 12h", "`misions`", ["board missions 12h"]),
        ("board 0 rounds", "from 1 to 999", []),
        ("board 1000 rounds", "from 1 to 999", []),
        ("board 5 rounds 6 rounds", "both", ["board 6 rounds", "board 5 rounds"]),
        ("board -3 rounds", "negative", []),
        ("board 1.5h", "whole number", []),
        ("board 12h 90m", "both", ["board 90m", "board 12h"]),
        ("board 9999 days", "at most", []),
        ("solo @ann @bob", "one person", []),
        ("board 15", "`15`", ["board"]),
        ("solo 6", "needs 7", []),
        ("board @a @b 5 bots", "needs 7", []),
        ("board 99999999999999 bots", "6 seats", []),
        ("board @a @b @c @d @e @f @g", "not 7", []),
        ("solo 0", "not 1", []),
        ("solo 1 missions", "3 to 6", []),
        ("board hard", "how many", []),
        ("board 2 bots 1 hard", "its own count", []),
        ("solo easy hard", "its own count", []),
        ("board 4 players", "number of players", []),
        ("board no fixed", "`no fixed`", ["board"]),
        ("board fog 12h", "`fog`", ["board 12h"]),
    ],
)
def test_a_refusal_names_its_cause_and_offers_only_the_whole_line_mended(line, cause, offers):
    with pytest.raises(RiskError, match=cause) as refused:
        parse_start(line, LEVELS)
    assert list(refused.value.examples) == offers


def test_a_board_is_asked_for_by_name_or_by_what_needs_one():
    yes = ["Board", "solo", "secret missions", "capitals", "15 rounds", "2 hard bots", "no advice"]
    no = ["", "risiko", "dice 2v2", "risiko # board", "@solo", "no missions", "robots"]
    assert [line for line in yes + no if asks_for_board(line)] == yes


MAPS = ("classic", "Africa", "Middle Earth 2")


@pytest.mark.parametrize(
    ("line", "start"),
    [
        ("board no cards", Start(Options(cards=False))),
        ("board fifteen rounds", Start(Options(rounds=15))),
        ("board 3v3", Start(Options(teams="3v3"))),
        ("board teams 2v2v2", Start(Options(teams="2v2v2"))),
        ("board dice 2v2", Start(Options(rules=Rules(2, 2)))),
        ("board dice 2v2 2v2", Start(Options(rules=Rules(2, 2), teams="2v2"))),
        ("solo 3v3", Start(Options(teams="3v3"), ("normal",) * 5, solo=True)),
        ("board africa classic 12h", Start(Options(turn_minutes=720), map="Africa")),
        ("board map classic risiko", Start(Options(rules=Rules(3, 3)), map="classic")),
        ("board middle earth 2 15 rounds", Start(Options(rounds=15), map="Middle Earth 2")),
        ("board random", Start(Options(), map="random")),
        ("board random 60", Start(Options(), map="random", size=60)),
        ("board random 60 rounds", Start(Options(rounds=60), map="random")),
        ("solo random 2", Start(Options(), ("normal",) * 2, solo=True, map="random")),
    ],
)
def test_cards_teams_and_maps_are_read(line, start):
    assert parse_start(line, LEVELS, maps=MAPS) == start
    assert parse_start(str(start.options), LEVELS, maps=MAPS) == Start(start.options)


@pytest.mark.parametrize(
    ("line", "maps", "cause"),
    [
        ("board africa", (), "`africa`"),
        ("board random", (), "`random`"),
        ("board afrika", MAPS, "Try `board africa`"),
        ("board africa random", MAPS, "both"),
        ("board random 256", MAPS, "18 to 255"),
        ("board 4v4", MAPS, "Teams are"),
    ],
)
def test_a_map_or_teams_that_cannot_be_had_are_refused(line, maps, cause):
    with pytest.raises(RiskError, match=cause):
        parse_start(line, LEVELS, maps=maps)

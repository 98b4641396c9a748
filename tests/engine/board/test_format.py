"""docs/board-format.md, followed with nothing but the standard library."""

import re
import textwrap
from hashlib import sha256, shake_256
from itertools import count
from math import ceil
from pathlib import Path

import pytest

from engine import RiskError
from engine.board import (
    CLASSIC_MAP,
    Continent,
    Map,
    Mission,
    Options,
    cards_of,
    deal,
    missions_for,
    read_map,
    read_move,
    read_options,
)
from engine.board.cards import Deck

PAGE = (Path(__file__).parents[3] / "docs/board-format.md").read_text("utf-8")
SEED = bytes(range(32))
KEY = sha256(SEED + b"riskbot/board/1:7").digest()


def stream(nonce, key=KEY):
    for block in count():
        data = shake_256(key + b"riskbot/1:%d:%d" % (nonce, block)).digest(4096)
        yield from (byte % 6 for byte in data if byte < 240)


def below(n, digits):
    while True:
        number, size = 0, 1
        while size < n:
            number, size = number * 6 + next(digits), size * 6
        if number < size - size % n:
            return number % n


def shuffle(things, digits):
    hat, drawn = list(things), []
    while hat:
        drawn.append(hat.pop(below(len(hat), digits)))
    return drawn


@pytest.mark.parametrize(("seats", "each"), [(2, 40), (3, 35), (4, 30), (5, 25), (6, 20)])
@pytest.mark.parametrize("with_capitals", [False, True])
def test_the_deal_is_as_documented(seats, each, with_capitals):
    digits = stream(0)
    order = shuffle(range(seats), digits)
    sides = order[::-1] + ([None] if seats == 2 else [])
    names = shuffle(CLASSIC_MAP.territories, digits)
    owners = {name: sides[place % len(sides)] for place, name in enumerate(names)}
    armies = dict.fromkeys(names, 1)
    capitals = {}
    for side in sides:
        held = [name for name in names if owners[name] == side]
        if with_capitals and side is not None:
            capitals[side] = held[below(len(held), digits)]
            armies[capitals[side]] += (each - len(held)) // 2
        while sum(armies[name] for name in held) < each:
            armies[held[below(len(held), digits)]] += 1
    start = deal(CLASSIC_MAP, seats, SEED, 7, Options(capitals=with_capitals))
    assert dict(enumerate(start.capitals)) == capitals
    if with_capitals and seats == 3:
        assert ", ".join(f"{capitals[n]} with {armies[capitals[n]]}" for n in range(3)) in PAGE
    assert (list(start.order), start.owners, start.armies) == (order, owners, armies)
    assert list(start.deck.pile) == shuffle(cards_of(CLASSIC_MAP), stream(1))


def listed_missions(seats):
    """The page's numbered list, read as missions."""
    lines = re.findall(r"^\d\. (.+)", PAGE.partition("**missions' key**")[2], re.MULTILINE)
    for line in lines[:8]:
        numbers = [int(number) for number in re.findall(r"\d+", line)]
        named = () if numbers else tuple(line.partition(",")[0].split(" and "))
        yield Mission(named, int("third" in line), *numbers)
    yield from (Mission(put_out=seat) for seat in range(seats))


@pytest.mark.parametrize("seats", range(3, 7))
def test_missions_are_dealt_as_documented_and_change_nothing_else(seats):
    pack = list(listed_missions(seats))
    for nonce in range(20):
        key = sha256(SEED + b"riskbot/missions/1:%d" % nonce).digest()
        missions = shuffle(pack, stream(0, key))[:seats]
        start = deal(CLASSIC_MAP, seats, SEED, nonce, Options(missions=True))
        assert [seat.dealt_mission for seat in start.seats] == missions
        if (seats, nonce) == (3, 7):
            numbers = ", ".join(str(pack.index(mission) + 1) for mission in missions)
            assert f"`{key.hex()}`, and the seats get missions {numbers}." in PAGE
    plain = deal(CLASSIC_MAP, seats, SEED, nonce)
    assert (start.owners, start.armies, start.deck) == (plain.owners, plain.armies, plain.deck)


def test_options_have_one_spelling_and_a_released_line_has_none_of_the_later_ones():
    whole = Options(True, True, rounds=15, capitals=True, relaxed=True, advice=False)
    for line, options in {
        "board classic 24h": Options(rounds=None, missions=False, relaxed=False, advice=True),
        "board classic 90m missions": Options(turn_minutes=90, missions=True),
        "board fixed adjacent classic 24h 15 rounds capitals relaxed no advice": whole,
    }.items():
        assert (read_options(line), str(options)) == (options, line)
    for rest in "missions capitals", "0 rounds", "1000 rounds", "relaxed missions", "advice":
        with pytest.raises(RiskError):
            read_options(f"board classic 24h {rest}")


def test_the_vector_and_a_reshuffle():
    cards = cards_of(CLASSIC_MAP)
    assert KEY.hex() in PAGE
    assert ", ".join(card.name for card in shuffle(cards, stream(1))[:4]) in PAGE
    deck, top = Deck(KEY, (), cards[:20][::-1], cards[40:]).draw(CLASSIC_MAP)
    assert [top, *deck.pile] == shuffle(cards[:20] + cards[40:], stream(2))


def test_documented_lines_read_back():
    lines = re.findall(r"`(seat \d [^`]+)`", PAGE.partition("These lines, of the kind")[0])
    assert len({type(read_move(line)) for line in lines}) == 9
    assert [str(read_move(line)) for line in lines] == lines
    assert read_options("board fixed adjacent risiko 12h").turn_minutes == 720


@pytest.mark.parametrize(
    "line", ["seat 00 done", "seat 0 done ", "seat 0 place Siam", "seat 0 attack A > B; keep 1"]
)
def test_other_spellings_are_refused(line):
    with pytest.raises(RiskError, match="canonical"):
        read_move(line)


def test_the_pages_map_reads_back_and_is_dealt_to_teams_as_documented():
    text = textwrap.dedent(re.search(r"    map 1; .*?(?=\n\n)", PAGE, re.DOTALL)[0])
    isles, names = read_map(text), re.findall(r"^\d+ ([^;]+)", text, re.MULTILINE)
    assert (isles.one_way, isles.points["Skye"]) == ((("Mull", "Lewis"),), (44, 80))
    digits = stream(0)
    drawn = shuffle(range(4), digits)
    first = [seat for seat in drawn if seat // 2 == drawn[0] // 2]
    second = [seat for seat in drawn if seat not in first]
    order = [first[0], second[0], first[1], second[1]]
    dealt, armies = shuffle(names, digits), dict.fromkeys(names, 1)
    for place in range(4):
        held = dealt[place::4]
        while sum(armies[name] for name in held) < ceil(30 * len(names) / 42):
            armies[held[below(len(held), digits)]] += 1
    owners = {name: order[::-1][place % 4] for place, name in enumerate(dealt)}
    for seat in second:
        armies[next(name for name in dealt if owners[name] == seat)] += ceil(len(names) / 42)
    start = deal(isles, 4, SEED, 7, Options(teams="2v2"))
    assert (list(start.order), start.owners, start.armies) == (order, owners, armies)
    first_land = ", ".join(f"{n} with {armies[n]}" for n in names if owners[n] == order[0])
    assert f"is {', '.join(map(str, order))}, and seat {order[0]} has {first_land}." in PAGE


def test_missions_are_made_from_a_map_as_in_the_pages_example():
    """Worked by hand: the starts are A, B, C, D, E, F; a mission has 10 to 15 of 30 territories."""
    sizes = dict(zip("ABCDEFG", (4, 12, 3, 2, 5, 1, 3), strict=True))
    lands = [Continent(c, 1, tuple(f"{c}{n}" for n in range(size))) for c, size in sizes.items()]
    groups = ["ACDE", "B", "CDE", "DEFG", "AEFG", "ACFG"]
    assert missions_for(3, Map(lands, []))[:8] == (
        *(Mission(tuple(group)) for group in groups),
        Mission(territories=18),
        Mission(territories=13, armies_each=2),
    )
    assert ", ".join(groups) in PAGE

"""docs/board-format.md, followed with nothing but the standard library."""

import re
from hashlib import sha256, shake_256
from itertools import count
from pathlib import Path

import pytest

from engine import RiskError
from engine.board import CLASSIC_MAP, cards_of, deal, read_move, read_options
from engine.board.cards import Deck

PAGE = (Path(__file__).parents[3] / "docs/board-format.md").read_text("utf-8")
SEED = bytes(range(32))
KEY = sha256(SEED + b"riskbot/board/1:7").digest()


def stream(nonce):
    for block in count():
        data = shake_256(KEY + b"riskbot/1:%d:%d" % (nonce, block)).digest(4096)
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
def test_the_deal_is_as_documented(seats, each):
    digits = stream(0)
    order = shuffle(range(seats), digits)
    sides = order[::-1] + ([None] if seats == 2 else [])
    names = shuffle(CLASSIC_MAP.territories, digits)
    owners = {name: sides[place % len(sides)] for place, name in enumerate(names)}
    armies = dict.fromkeys(names, 1)
    for side in sides:
        held = [name for name in names if owners[name] == side]
        for _ in range(each - len(held)):
            armies[held[below(len(held), digits)]] += 1
    start = deal(CLASSIC_MAP, seats, SEED, 7)
    assert (list(start.order), start.owners, start.armies) == (order, owners, armies)
    assert list(start.deck.pile) == shuffle(cards_of(CLASSIC_MAP), stream(1))


def test_the_vector_and_a_reshuffle():
    cards = cards_of(CLASSIC_MAP)
    assert KEY.hex() in PAGE
    assert ", ".join(card.name for card in shuffle(cards, stream(1))[:4]) in PAGE
    deck, top = Deck(KEY, (), cards[:20][::-1], cards[40:]).draw(CLASSIC_MAP)
    assert [top, *deck.pile] == shuffle(cards[:20] + cards[40:], stream(2))


def test_documented_lines_read_back():
    lines = re.findall(r"`(seat \d [^`]+)`", PAGE)
    assert len({type(read_move(line)) for line in lines}) == 9
    assert [str(read_move(line)) for line in lines] == lines
    assert read_options("board fixed adjacent risiko 12h").turn_minutes == 720


@pytest.mark.parametrize(
    "line", ["seat 00 done", "seat 0 done ", "seat 0 place Siam", "seat 0 attack A > B; keep 1"]
)
def test_other_spellings_are_refused(line):
    with pytest.raises(RiskError, match="canonical"):
        read_move(line)

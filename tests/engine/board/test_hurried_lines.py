"""Hurried lines on a board: each means what its player did, or is refused with true offers."""

import random
from dataclasses import replace

import pytest

from engine import RiskError, parse_attack
from engine.board import Advance
from engine.grammar.board.attack_lines import AttackOrder, parse_order
from engine.grammar.board.move_lines import parse_move
from engine.grammar.board.need_lines import parse_need_on_board
from engine.grammar.board.place_lines import parse_place
from engine.grammar.board.questions import JointAttack, Wish, parse_question, parse_wish
from engine.grammar.board.scanning import Seated
from engine.grammar.board.trade_lines import parse_trade
from engine.grammar.words import WORDS
from tests.engine.board.positions import board
from tests.oracles import cases

HELD = {"Siam": (0, 12), "Indonesia": (0, 6), "India": (1, 3), "China": (2, 5)}
HAND = ("Alaska", "Northwest Territory", "Greenland", "wild")
PLAYERS = [
    Seated(name, f"@{name.lower()}", [f"@{name.lower()}"], colour)
    for name, colour in [("Ann", "@red"), ("Bob", "@blue"), ("Cat", "@yellow")]
]


def took_india(moved):
    position = board({**HELD, "Siam": (0, 11 - moved), "India": (0, moved)})
    return replace(position, turn=replace(position.turn, advance=Advance("Siam", "India", 3, 10)))


STATES = {
    "attacking": board(HELD),
    "placing": board(HELD, [HAND, (), ()], to_place=5),
    "took India": took_india(10),
    "moved 3": took_india(3),
    "two stacks": board(
        {"Brazil": (0, 8), "Egypt": (0, 3), "Western Europe": (0, 20), "North Africa": (1, 4)}
    ),
}
MOVES = {"move": parse_move, "place": parse_place, "trade": parse_trade}
WITH_PLAYERS = {"attack": parse_order, "odds": parse_question, "plan": parse_wish}
WITH_PLAYERS["need"] = parse_need_on_board


def meaning(state, command, line):
    if command in MOVES:
        return str(MOVES[command](line, STATES[state], 0)).removeprefix("seat 0 ")
    match read := WITH_PLAYERS[command](line, STATES[state], 0, PLAYERS):
        case AttackOrder(move, moving_in, balanced):
            more = [f"then {moving_in}"] * bool(moving_in) + ["balanced"] * balanced
            return "; ".join([str(move).partition(" attack ")[2], *more])
        case JointAttack(stacks, target):
            return f"{' + '.join(stacks)} > {target}"
        case Wish(verb, territories, continents, rivals, stacks):
            names = [*territories, *(each.name for each in continents), *map(str, rivals)]
            return " ".join([verb, *names, *(["from", *stacks] if stacks else [])])
    return f"{', '.join(read.path)}: {read.defence} {read.chance or ''}".strip()


# A model that had not seen the grammar wrote these, and what it `meant` by each.
MODEL_WRITTEN = cases("model_written_lines.csv")
ROWS = [*cases("board_lines.csv"), *(row for row in MODEL_WRITTEN if not row["or shows"])]


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["typed"])
def test_a_line_is_understood_or_offered_back_with_its_meaning(row):
    where = row["state"], row["command"]
    if row["means"]:
        assert meaning(*where, row["typed"]) == row["means"]
        return
    with pytest.raises(RiskError) as refusal:
        meaning(*where, row["typed"])
    assert " | ".join(meaning(*where, line) for line in refusal.value.examples) == row["or offers"]


def test_only_a_word_that_looks_like_a_territory_is_called_one():
    for word, cause in ("chna", "Did you mean China"), ("banana", "know the word `banana`"):
        with pytest.raises(RiskError, match=cause):
            meaning("attacking", "attack", f"siam {word}")


def test_a_players_name_that_is_also_a_word_or_a_territory_is_never_passed_over():
    names = ["ann", "max", "chi"]
    players = [each._replace(names=[f"@{n}"]) for each, n in zip(PLAYERS, names, strict=True)]
    with pytest.raises(RiskError) as refusal:
        parse_wish("kill chi", STATES["attacking"], 0, players)
    assert refusal.value.examples == ("kill @chi", "kill china")
    with pytest.raises(RiskError, match="another player's attack"):
        parse_order("max hits india", STATES["attacking"], 0, players)


@pytest.mark.parametrize("line", ["10 v 5, oops 6", "10 v 5, 6 instead", "10 v 5 nah"])
def test_a_correction_among_numbers_is_no_path(line):
    with pytest.raises(RiskError, match="takes back"):
        parse_attack(line)


def test_part_of_a_stack_is_not_offered_as_a_territory():
    with pytest.raises(RiskError) as refusal:
        parse_attack("10 v 5 with 4")
    assert refusal.value.examples == ("10 v 5 keep 6",)


def test_any_run_of_words_gives_a_value_or_offers_that_work():
    rng, read, offered = random.Random(21), 0, 0
    words = [word for table in WORDS.values() for word in table] + ["bob", "@cat", "1s", "chna"]
    names = ["siam", "siam", "india", "china", "indo", "ind", "asia", "1", "3", "12", "2,3"]
    for _ in range(1_500):
        line = " ".join(map(rng.choice, rng.choices([names, words], [3, 2], k=rng.randint(1, 5))))
        where = rng.choice(list(STATES)), rng.choice([*MOVES, *WITH_PLAYERS])
        try:
            read += bool(meaning(*where, line))
        except RiskError as error:
            offered += sum(bool(meaning(*where, offer)) for offer in error.examples if error.mended)
    assert min(read, offered) > 30

"""What a line means, as text to compare: for every command, with numbers or on a set board."""

from dataclasses import astuple, replace

from engine import RiskError, parse_reinforcement
from engine.board import CLASSIC_MAP, Advance
from engine.grammar import questions as ask
from engine.grammar.board.attack_lines import AttackOrder, parse_order
from engine.grammar.board.move_lines import parse_move
from engine.grammar.board.names import names_of
from engine.grammar.board.need_lines import parse_need_on_board
from engine.grammar.board.place_lines import parse_place
from engine.grammar.board.questions import BoardGoal, JointAttack, parse_board_goal, parse_question
from engine.grammar.board.scanning import Seated
from engine.grammar.board.start_lines import parse_start
from engine.grammar.board.trade_lines import parse_trade
from engine.grammar.orders import Orders, parse_rolled
from engine.grammar.rolls import parse_roll
from engine.rules import CLASSIC
from engine.text import spaced
from tests.engine.board.positions import board

LABELS = names_of(CLASSIC_MAP).whole_territory
LEVELS = ("easy", "normal", "hard")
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
WITH_PLAYERS = {"attack": parse_order, "odds": parse_question, "plan": parse_board_goal}
WITH_PLAYERS["need"] = parse_need_on_board


def on_a_board(state, command, line):
    if command in MOVES:
        return str(MOVES[command](line, STATES[state], 0)).removeprefix("seat 0 ")
    match read := WITH_PLAYERS[command](line, STATES[state], 0, PLAYERS):
        case AttackOrder(move, moving_in, balanced):
            more = [f"then {moving_in}"] * bool(moving_in) + ["balanced"] * balanced
            return "; ".join([str(move).partition(" attack ")[2], *more])
        case JointAttack(stacks, target):
            return f"{' + '.join(stacks)} > {target}"
        case BoardGoal(verb, territories, continents, rivals, stacks):
            names = [*territories, *(each.name for each in continents), *map(str, rivals)]
            return " ".join([verb, *names, *(["from", *stacks] if stacks else [])])
    return f"{', '.join(read.path)}: {read.defence} {read.chance or ''}".strip()


def aimed(value, chance):
    return spaced(value.line(assumed=CLASSIC), f"{chance:.0%}" if chance else "")


def odds(text):
    match asked := ask.parse_odds(text, CLASSIC, LABELS):
        case ask.AskedTotals(totals, armies):
            return totals.line(armies, CLASSIC)
        case ask.Readings(_, dice, rounds) if asked.dice_first:
            return spaced("dice", dice, f"rounds {rounds}" if rounds else "")
        case ask.Readings(attack):
            return str(attack)
    return str(asked)


def attack(text):
    asked = parse_rolled(text, CLASSIC, LABELS)
    if not isinstance(asked, Orders):
        return str(asked)
    return "; ".join(
        spaced(
            one.attack,
            f"rounds {one.rounds}" * bool(one.rounds),
            f"for {one.beneficiary}" * bool(one.beneficiary),
        )
        for one in asked.each
    )


def start(text):
    asked = parse_start(text, LEVELS)
    return spaced(asked.options, "solo" * asked.solo, *asked.computers, *asked.players)


def lanchester(text):
    attack, law = ask.parse_lanchester(text, CLASSIC)
    return spaced(attack, *(f"{figure:.3f}" for figure in astuple(law)))


WITH_NUMBERS = {
    "attack": attack,
    "odds": odds,
    "need": lambda text: aimed(*ask.parse_need(text, CLASSIC)),
    "hold": lambda text: aimed(*ask.parse_hold(text, CLASSIC)),
    "rule": lambda text: str(ask.parse_rule(text, CLASSIC, example=20)[0]),
    "roll": lambda text: str(parse_roll(text, CLASSIC)),
    "plan": lambda text: str(parse_reinforcement(text)),
    "simulate": lambda text: "{} rounds {}".format(*ask.parse_simulation(text, CLASSIC)),
    "lanchester": lanchester,
    "start": start,
}


def meaning(state, command, line):
    """With no `state` there is no board."""
    return on_a_board(state, command, line) if state else WITH_NUMBERS[command](line)


def outcome(state, command, line):
    """What the line means; or else None, and what each line that is offered for it means."""
    try:
        return meaning(state, command, line), []
    except RiskError as error:
        offers = error.examples if error.mended else ()
        return None, [meaning(state, command, offer) for offer in offers]

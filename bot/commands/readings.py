"""How each command understands a line, in a few words. Nothing here does any arithmetic."""

from bot.commands.battles import parse_battle
from bot.commands.planning import EXAMPLE_DEFENDERS
from bot.commands.rolls import ROLL_OPTIONS
from bot.formatting import aim, counted, dotted, fighting, matchup, path
from engine import Attack, Rules, parse_attack
from engine import questions as ask
from engine.notation import round_of
from engine.rules import CLASSIC
from engine.scanning import scan


def _named(rules: Rules) -> str:
    return "" if rules == CLASSIC else str(rules)


def _attack(read: Attack) -> str:
    if len(read.path) > 1:
        sides = [matchup(read), fighting(read), f"a path of {len(read.path)}"]
    else:
        sides = [f"{read.armies:,} v {read.defenders:,}", fighting(read), *read.path[0].terrain]
    return dotted(*sides, _named(read.rules), read.mention and "defender named", read.note)


def attack(line: str) -> str:
    return _attack(parse_attack(line))


def battle(line: str) -> str:
    return _attack(parse_battle(line))


def roll(line: str) -> str:
    found = scan(line, ROLL_OPTIONS)
    return dotted(f"One round of {round_of(found, CLASSIC)}", found.options.get("note", ""))


def odds(line: str) -> str:
    asked = ask.parse_odds(line, CLASSIC)
    if asked.attack and not asked.dice_first:
        return _attack(asked.attack)
    return f"{counted(asked.rounds or 1, 'round')} of {asked.round}"


def need(line: str) -> str:
    defence, chance = ask.parse_need(line, CLASSIC)
    return dotted(
        f"Armies to take {path(defence)}", _named(defence.rules), aim(chance) if chance else ""
    )


def hold(line: str) -> str:
    stack, chance = ask.parse_hold(line, CLASSIC)
    against = f"Defenders to hold against {stack.armies:,}"
    return dotted(
        against,
        fighting(stack),
        *stack.path[0].terrain,
        _named(stack.rules),
        aim(chance) if chance else "",
    )


def rule(line: str) -> str:
    defence, given = ask.parse_rule(line, CLASSIC, EXAMPLE_DEFENDERS)
    against = [f"against {path(defence)}"] if given else defence.path[0].terrain
    return dotted("The rule of thumb", *against, _named(defence.rules))


def simulate(line: str) -> str:
    round_, rounds = ask.parse_simulation(line, CLASSIC)
    return f"{rounds:,} random rounds of {round_}"


def lanchester(line: str) -> str:
    read, law = ask.parse_lanchester(line, CLASSIC)
    return dotted(_attack(read), f"exponent {law.exponent:g}")

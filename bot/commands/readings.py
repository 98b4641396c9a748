"""How each command understands a line, in a few words. Nothing here does any arithmetic."""

from bot.commands.ask.rule import EXAMPLE_DEFENDERS
from bot.commands.play.attack import ROLL_OPTIONS
from bot.commands.play.battle import parse_battle
from bot.views.formatting import aim, counted, dotted, fighting, matchup, path
from engine import Attack, Defence, Rules, parse_attack
from engine import questions as ask


def _attack(read: Attack) -> str:
    if len(read.path) > 1:
        sides = [matchup(read), fighting(read), f"a path of {len(read.path)}"]
    else:
        sides = [f"{read.armies:,} v {read.defenders:,}", fighting(read), *read.path[0].terrain]
    return dotted(*sides, _rules(read.defence), read.mention and "defender named", read.note)


def _rules(defence: Defence) -> str:
    return dotted(str(defence.rules), f"keep {defence.keep:,}" if defence.keep != 1 else "")


def attack(line: str, rules: Rules) -> str:
    return _attack(parse_attack(line, rules))


def battle(line: str, rules: Rules) -> str:
    return _attack(parse_battle(line, rules))


def roll(line: str, rules: Rules) -> str:
    asked = ask.parse_roll(line, rules)
    return dotted(f"One round of {asked.round}", asked.note)


def odds(line: str, rules: Rules) -> str:
    asked = ask.parse_odds(line, rules)
    if asked.attack and not asked.dice_first:
        return _attack(asked.attack)
    return f"{counted(asked.rounds or 1, 'round')} of {asked.round}"


def need(line: str, rules: Rules) -> str:
    defence, chance = ask.parse_need(line, rules)
    return dotted(f"Armies to take {path(defence)}", aim(chance) if chance else "", _rules(defence))


def hold(line: str, rules: Rules) -> str:
    stack, chance = ask.parse_hold(line, rules)
    against = dotted(f"Defenders to hold against {stack.armies:,}", *stack.path[0].terrain)
    return dotted(against, aim(chance) if chance else "", _rules(stack.defence))


def rule(line: str, rules: Rules) -> str:
    defence, given = ask.parse_rule(line, rules, EXAMPLE_DEFENDERS)
    against = [f"against {path(defence)}"] if given else defence.path[0].terrain
    return dotted("The rule of thumb", *against, _rules(defence))


def simulate(line: str, rules: Rules) -> str:
    round_, rounds = ask.parse_simulation(line, rules)
    return f"{rounds:,} random rounds of {round_}"


def lanchester(line: str, rules: Rules) -> str:
    read, law = ask.parse_lanchester(line, rules)
    firepower = f"firepower {law.attack_power:.3g} v {law.defence_power:.3g}"
    return dotted(_attack(read), f"exponent {law.exponent:g}", firepower)

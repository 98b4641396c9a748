"""Whether there is a fight to roll or to ask about. A value may also describe one that is over."""

from engine.errors import RiskError
from engine.rules.checks import of_type
from engine.rules.values import Attack, Defence


def ready_defence(defence: Defence) -> Defence:
    """The defence, if some of it is left to attack."""
    of_type(defence, Defence, "A defence")
    if any(territory.armies == 0 for territory in defence.path):
        raise RiskError("A territory with no defenders needs no dice.")
    if defence.path[0].armies <= defence.stop.down_to:
        raise RiskError(f"The defenders are already down to {defence.stop.down_to:,} or fewer.")
    return defence


def ready_attack(attack: Attack) -> Attack:
    """The attack, if its first round may be thrown."""
    ready_defence(of_type(attack, Attack, "An attack").defence)
    armies, keep, retreat = attack.armies, attack.keep, attack.stop.retreat
    if armies == 0:
        raise RiskError("The attacker has no armies.")
    if armies == keep == 1:
        raise RiskError("1 army cannot attack: one stays behind.")
    if armies <= keep:
        raise RiskError(f"Keeping {keep:,} of {armies:,} armies leaves nobody to fight.")
    if armies <= retreat:
        raise RiskError(f"A stack of {armies:,} that retreats at {retreat:,} never attacks.")
    if attack.finished:
        first = attack.full_round().limited_to(attack.fighters, attack.defenders)
        raise RiskError(
            "The tournament rule forbids attacking with fewer dice than the defender: "
            f"here {first.attack_dice} against {first.defence_dice}."
        )
    return attack

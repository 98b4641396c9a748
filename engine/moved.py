"""Import paths of earlier releases. Nothing in the project uses them."""

import sys
from importlib import import_module

MOVED = {
    "engine.balanced": "engine.odds.balanced",
    "engine.bulk": "engine.odds.bulk",
    "engine.checks": "engine.rules.checks",
    "engine.completion": "engine.grammar.completion",
    "engine.curves": "engine.odds.curves",
    "engine.endings": "engine.odds.endings",
    "engine.every_stack": "engine.odds.every_stack",
    "engine.flow": "engine.odds.flow",
    "engine.mentions": "engine.grammar.mentions",
    "engine.notation": "engine.grammar.notation",
    "engine.planning": "engine.odds.needs",
    "engine.questions": "engine.grammar.questions",
    "engine.ready": "engine.rules.ready",
    "engine.remarks": "engine.grammar.remarks",
    "engine.rounds": "engine.odds.rounds",
    "engine.scanning": "engine.grammar.scanning",
    "engine.sides": "engine.rules.sides",
    "engine.spread": "engine.odds.spread",
}


def keep_old_paths() -> None:
    """Make each old path another name for the module that has its code now."""
    for old, new in MOVED.items():
        package, _, name = old.rpartition(".")
        module = sys.modules[old] = import_module(new)
        setattr(import_module(package), name, module)

"""How a typed line is read. `engine.scanning` takes these steps in turn.

`words` is the table, by which `tokens` cuts the line up. `counts` and `clauses` read numbers and
options, `sides` finds the attacker, `shape` checks the path, and `belongings` gives each count its
terrain and its player. `unknown` and `mending` make the offers that errors carry.
"""

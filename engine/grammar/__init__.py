"""All reading of players' lines.

`notation` and `questions` turn a line into a checked value, and `remarks` and `completion` say
what else it may have meant. Beneath them `scanning` takes these steps in turn: `tokens` cuts the
line up by the table in `words`, `repeats` writes out `1x8`, `counts` and `clauses` read numbers
and options, `sides` finds the attacker, `shape` checks the path, and `belongings` gives each count
its terrain and its player. `unknown` and `mending` make the offers that errors carry.

A board's lines have the same tokens and clauses: `board.scanning` adds its map and players.
"""

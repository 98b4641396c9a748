"""All reading of players' lines.

`notation` and `questions` turn a line into a checked value, and `remarks` and `completion` say
what else it may have meant. Beneath them `scanning` takes these steps in turn: `tokens` cuts the
line up by the table in `words`, `counts` and `clauses` read numbers and options, `sides` finds the
attacker, `shape` checks the path, and `belongings` gives each count its terrain and its player.
`unknown` and `mending` make the offers that errors carry.
"""

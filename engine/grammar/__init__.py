"""All reading of players' lines. A plain line acts, and any other asks.

`tokens` cuts a line up by the table in `words`. A rule then takes the tokens in turn from a
`cursor`: `options` has the rules for `keep 5` and its like, `scanning` those for stacks and paths,
and `rounds` those for one round's dice. A line is plain if the rules take every token. If not, the
cursor says where they stopped, and `mending` offers what is plain in it.

`notation`, `orders`, `rolls`, `questions` and `plans` turn what the rules found into checked
values, and `board` does the same for lines with a map's names.
"""

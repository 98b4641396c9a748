"""A board game in progress. Nothing here needs a request.

`play` logs a move, whoever makes it. After any move the `referee` does what is then due: it makes
the moves of computers and absent players, and posts what the channel is owed through a `Poster`.
The `clock` calls the referee when a stored time comes.
"""

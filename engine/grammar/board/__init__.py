"""Lines on a board, where names stand for numbers: moves, questions and the start of a game."""

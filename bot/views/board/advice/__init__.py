"""How advice on the board reads."""

"""How things read and look."""

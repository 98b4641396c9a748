"""Commands that roll dice, in public, and the game that they belong to."""

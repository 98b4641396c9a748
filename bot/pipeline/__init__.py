"""What every command goes through: its row, its context, its work, and the way into the log."""

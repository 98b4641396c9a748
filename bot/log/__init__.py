"""What is kept. This package returns values and raises errors; it writes no markup."""

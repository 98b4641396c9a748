"""What `/odds`, `/need` and `/plan` do on a board, where names do for numbers."""

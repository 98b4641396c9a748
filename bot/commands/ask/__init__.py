"""Questions about the odds, which are private and never logged."""

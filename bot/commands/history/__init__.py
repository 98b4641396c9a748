"""Commands that read the log, check it or change it."""

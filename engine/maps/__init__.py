"""Maps: read from files, made new, and laid out as outlines."""

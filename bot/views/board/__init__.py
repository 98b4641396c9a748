"""How a board game reads. All here may be public, except what `hands` gives."""

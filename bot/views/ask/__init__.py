"""How the answers to questions read. Every count is of armies as the board shows them."""

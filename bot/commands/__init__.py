"""The commands, one module each. `registry` lists them and `dispatch` runs them."""

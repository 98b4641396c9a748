"""The lines of plans: several stacks, branches, separate fronts and placing."""

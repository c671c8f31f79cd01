"""Which undecided proposals are at odds with each other. It is worked out once, and kept for every reader."""

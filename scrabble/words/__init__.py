"""Which words can be played."""

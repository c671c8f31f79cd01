"""When proposals are voted on: at once, in batches, or in turns."""

"""Work that grows with a game, done a short step at a time in the worker."""

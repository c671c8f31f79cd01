"""Questions that a script puts to some members, and what follows from their answers."""

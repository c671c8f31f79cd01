"""Things, keeping the game by hand, and the State tab."""

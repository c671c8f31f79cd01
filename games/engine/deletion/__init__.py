"""Deleting a game: it vanishes at once, and a job then erases its rows."""

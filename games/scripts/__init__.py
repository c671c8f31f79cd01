"""Runs the language in a game: triggers, timers, motions, and the formulas that read the game."""

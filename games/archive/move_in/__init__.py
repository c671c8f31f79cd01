"""Bringing in the rules, proposals and players of a game that was kept elsewhere."""

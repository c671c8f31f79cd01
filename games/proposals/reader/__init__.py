"""Reads proposals as players write them. `ballots` is the way in, and `phrases.txt` is what the clerk understands."""

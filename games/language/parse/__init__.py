"""Turning a script's text into the tree. Python's own parser reads it, and all that the language lacks is refused."""

"""A tied channel: tying it, and the clerk's messages there."""

"""The read-back: what a script does, in words that a voter can check against the rule."""

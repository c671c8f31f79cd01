"""Who judges a fantasy rule, their verdicts, and overrules."""

"""Enacting, amending and repealing rules, first on a draft of the rulebook and then in its tables."""

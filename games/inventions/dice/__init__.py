"""Dice, lots and shuffles."""

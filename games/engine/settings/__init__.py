"""The typed values that rules carry, and formulas."""

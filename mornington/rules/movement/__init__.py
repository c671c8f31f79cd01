"""How a piece gets from one station to another."""

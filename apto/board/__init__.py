"""The ring of squares, and the instructions on them."""

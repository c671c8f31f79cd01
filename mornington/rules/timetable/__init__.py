"""Game Time, and what is closed when."""

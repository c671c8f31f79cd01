"""Reading a game's values, now and as they stood."""

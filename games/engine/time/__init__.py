"""The clock, deadlines, what is due from whom, and pauses."""

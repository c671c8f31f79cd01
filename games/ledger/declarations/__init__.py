"""What a rule declares about a value: a tracker, its type and its bounds."""

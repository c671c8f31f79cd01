"""A vote from its opening to its outcome and its scores."""

"""What a reader missed while they were away."""

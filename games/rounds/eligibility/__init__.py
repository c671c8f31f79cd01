"""Who is still in a round, and so when it ends and who wins."""

"""Plumbing that knows nothing of the rules of play: the task queue, the cache and outages."""

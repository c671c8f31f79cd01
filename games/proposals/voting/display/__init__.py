"""A vote as its readers are told of it."""

"""The State tab, and the pages of one value, one kind and one thing."""

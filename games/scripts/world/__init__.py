"""A game as a run sees it: what it reads, the draft of what it changes, and the storing of that draft."""

"""The changes that a proposal lists: checking, trying, showing, enacting and undoing them."""

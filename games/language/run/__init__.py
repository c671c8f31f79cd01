"""Running the tree, within a budget. It checks every value again, so it is safe whatever the check let through."""

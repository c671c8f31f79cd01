"""The ways in which other sites lay their rules out, and how each is cut into sections."""

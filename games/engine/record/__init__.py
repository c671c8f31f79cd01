"""What can be checked and taken away: hashes, draws, and the sections of an export."""

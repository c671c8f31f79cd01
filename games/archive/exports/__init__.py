"""A whole game as one file: writing it, checking it and reading it back. docs/record.md has the format."""

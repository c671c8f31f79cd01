"""Finding, before the vote, whatever would keep a script from working."""

"""Playing from Discord: a channel that is tied to a game, the buttons there, and slash commands."""

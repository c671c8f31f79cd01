"""What the site's operator can do to any game: see what it costs, and delete it."""

"""What posts are about, and the discussion on each such thing's own page."""

"""What passes between the site and Discord. Nothing here knows of games."""

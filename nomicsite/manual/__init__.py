"""The docs, served as the site's manual."""

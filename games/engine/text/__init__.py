"""Markdown, players' names, and the clerk's way of writing numbers and lists."""

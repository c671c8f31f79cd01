"""Polls and sealed boxes."""

"""Editing talk. An edit is a post of its own, and the post that it edits keeps its text and its hash."""

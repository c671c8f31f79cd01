"""Offices, their holders and their elections."""

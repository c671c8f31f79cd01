"""Buttons that rules define, which change trackers."""

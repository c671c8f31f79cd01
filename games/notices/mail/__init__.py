"""Notices sent by mail."""

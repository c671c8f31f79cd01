"""Scores as their page and its downloads show them."""

"""Notices sent to a player's phone or computer by Web Push, and the site as an app on a home screen."""

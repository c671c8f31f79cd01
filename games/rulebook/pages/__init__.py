"""The rulebook as players read and download it."""

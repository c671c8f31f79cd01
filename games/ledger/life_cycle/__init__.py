"""What happens to a member's values when they join, leave or win."""

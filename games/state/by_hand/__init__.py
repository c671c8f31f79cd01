"""Changes that members and keepers make by hand, and their undoing."""

"""What the proposal editor offers for inventing things: a form for each kind of setting, and the `book` of recipes."""

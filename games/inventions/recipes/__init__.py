"""What the proposal editor offers for inventing things: forms and worked examples."""

"""From a type annotation to the field that checks an input, a result or a setting."""

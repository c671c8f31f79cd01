"""The recipes, in a module for each purpose. `holdings` and `timing` have the blanks that they share."""

"""Recipes: forms with blanks, each of which writes a rule's words, state and script. Higher packages supply them."""

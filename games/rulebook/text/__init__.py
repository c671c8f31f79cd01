"""Work on a rule's text alone: finding words, editing, comparing and marking up."""

"""How a game is changed: declaring an action, the door that runs it, and the turn that it is handed."""

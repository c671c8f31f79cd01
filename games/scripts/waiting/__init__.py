"""What a script leaves to be run later: timers and repetitions, and their rest in an abandoned game."""

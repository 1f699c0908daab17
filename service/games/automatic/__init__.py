"""What a game does by itself, and who is charged for it."""

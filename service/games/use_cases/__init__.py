"""What callers can ask of a game: who may ask, what is checked, and the commands that follow."""

"""What can be asked of a game: who may ask for it, and what it does."""

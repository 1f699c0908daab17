"""Lists of games: which indexes a game is in, and reading them by the page."""

"""People, across games and devices: signing in, their statistics and their leaderboards."""

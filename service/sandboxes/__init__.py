"""A sandbox is a game that begins where its creator chooses. This checks and lays out its setup."""

"""`passgo tournament`: other people's programs against our bots, with no server."""

"""`passgo simulate` and `passgo tournament`: many games with no server, and two reports on them."""

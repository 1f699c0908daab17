"""Rule sets as data: the definition, its validation, and the board that is compiled from it."""

"""`passgo serve`: the checks at start-up, the worker processes, and their HTTP connections."""

"""`passgo simulate`: bots against bots, with no server."""

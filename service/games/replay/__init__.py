"""A game's past, read from its log: pages of it, any earlier moment, and the record."""

"""The store in an embedded SQLite file."""

"""A module for each resource, and the shapes of their queries and replies."""

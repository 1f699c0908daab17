"""A position as a picture, or in words."""

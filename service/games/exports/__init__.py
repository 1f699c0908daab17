"""Backing games up, and moving them between stores: `passgo export` and `passgo import`."""

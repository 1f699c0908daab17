"""The `passgo` command."""

"""Monopoly, the Disney Edition. The numbers D1 to D37 are those of docs/rules-disney.md."""

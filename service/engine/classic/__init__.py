"""The classic rules. The numbers D1 to D37 are those of docs/rules-classic.md."""

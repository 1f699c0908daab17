"""The junior rules. The numbers J1 to J14 are those of docs/rules-junior.md."""

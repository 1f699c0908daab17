"""What only the first release's games, records and exports need."""

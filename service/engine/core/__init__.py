"""What every game shares: the position, actions, luck, and checking what is legal."""

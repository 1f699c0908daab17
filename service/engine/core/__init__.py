"""What every game shares: the position, actions, luck, and the referee that applies them."""

"""Choosing an action in a position: the bots, standing orders and the clock. None sees the luck."""

"""Choosing an action in a position: the bots and standing orders. None sees the luck."""

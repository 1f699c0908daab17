"""Choosing an action in a position: the bots, and the clock. None of them sees the luck."""

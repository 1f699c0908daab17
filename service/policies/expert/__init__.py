"""The bot `expert`. It forecasts everybody's cash, and does what gives it the best chance.

It is given only the position and the public memory, so it knows nothing of the dice, or of who is
in the other seats.
"""

"""What is the same for every game: seats and tokens, writes, bots, clocks, push and the past."""

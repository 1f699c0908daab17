"""What the engine gives out: events, refusals and views, as data with no sentence in it."""

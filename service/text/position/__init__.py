"""A position in words, for its picture and its briefing."""

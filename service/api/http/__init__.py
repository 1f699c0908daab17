"""What all routes share: the blueprint, callers, limits, parsing, problems and replies."""

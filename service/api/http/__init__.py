"""What all routes share: the blueprint, callers, limits, parsing, languages, problems and replies."""

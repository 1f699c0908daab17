"""What all routes share: credentials, limits, parsing, languages, problems and replies."""

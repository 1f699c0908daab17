"""The shapes of query strings and replies that only the API has."""

"""Who is asking: their address, key and token, and whose rate limit they count against."""

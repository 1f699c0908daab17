"""Reaching Redis: one server, a Sentinel group or a Cluster. It is redis-py, failing fast."""

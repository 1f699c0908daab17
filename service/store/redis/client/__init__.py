"""Reaching Redis: one server, a Sentinel group or a Cluster. redis-py speaks the protocol."""

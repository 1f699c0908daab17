"""The store on Redis: one server, a Sentinel group or a Cluster."""

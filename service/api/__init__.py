"""HTTP: parse, authorise, hand over to `games`, and reply. One module for each resource."""

"""HTTP: parse, authorise, hand over to `play`, and reply. One module for each resource."""

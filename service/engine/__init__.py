"""The rules, in plain Python: no web framework, no store, no clock and no global random."""

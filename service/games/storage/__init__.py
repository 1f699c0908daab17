"""Games as bytes: the snapshot, the log, older formats, and exports."""

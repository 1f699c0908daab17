"""Games as bytes: the snapshot, the log, receipts, and older formats."""

"""Facts into sentences, in the reader's language. Nothing else words what a player reads.

A message is a whole English sentence with named placeholders, and is also its key in the
catalogues. Only a message is ever used as a format. Users' text only fills its placeholders.
"""

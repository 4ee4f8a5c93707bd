"""A snapshot of a project: its files, its tree and its history, and the record of what was read of them."""

"""Which files are checked, and the role of each."""

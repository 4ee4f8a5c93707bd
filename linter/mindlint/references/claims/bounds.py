"""The bounds on the search for names in code."""

CODE_FILE_BYTES = 1024 * 1024  # a larger file is not searched for names
OLD_CODE_BYTES = 128 * 1024 * 1024  # of old commits, for each run and process

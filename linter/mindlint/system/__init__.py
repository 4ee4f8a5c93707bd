"""All I/O: the disk, git, the cache and locks."""

"""Session memory: the mind file, its pointers, its budget and its templates."""

"""Values with one declared home, and their mentions elsewhere."""

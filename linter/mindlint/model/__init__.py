"""What one file means."""

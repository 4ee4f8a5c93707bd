"""What each harness loads, and how it reads it."""

"""The edits that keep references whole when what they point at is renamed."""

"""What the editor offers, in plain values: spans and strings, and nothing of the protocol."""

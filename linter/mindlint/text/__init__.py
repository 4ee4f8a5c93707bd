"""Decoding, spans, edits and word matching."""

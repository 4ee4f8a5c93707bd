"""Typed settings and their schema."""

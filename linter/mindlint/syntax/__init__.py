"""Markdown, front matter and JSON as syntax with exact spans."""

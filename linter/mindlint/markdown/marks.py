"""Patterns for the marks that people write in markdown, to be built into larger ones."""

LIST_MARK = r"(?:[-*+]|[0-9]{1,9}[.)])"
CHECKBOX = r"\[[ xX~-]\]"  # `~` and `-` are for work in hand, or dropped
ARROW = r"(?:[-=]{1,3}>|[\u2192\u21d2\u27f6\u2794\u279c\u27a1])"

"""A file that could not be checked to its end.

It is too large, too costly to parse or unreadable, or a pattern from the config ran away on it. Text is never
dropped in silence, so this is an error. Split the file, exclude it, or mend the pattern.
"""

from mindlint.rules.base import Rule

check = Rule(run=None, bad={"CLAUDE.md": ">" * 101 + " deep\n"}, good={"CLAUDE.md": "> shallow\n"})

"""A rule that crashed.

It is a fault in mindlint, not in the file. The other rules still ran. Please report it, with the file if you
can.
"""

from mindlint.rules.base import Rule

check = Rule(run=None)

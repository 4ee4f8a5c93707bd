"""A linter and language server for the markdown that coding agents run on."""

import re

__all__ = ["TS_KEY_RE", "__version__"]
__version__ = "0.1.0"

# A line that other tools read as a timestamp. Public, so that those tools and the fence share one pattern.
TS_KEY_RE = re.compile(r"^[ \t]*ts[ \t]*:", re.IGNORECASE | re.MULTILINE)  # mindlint: canonical

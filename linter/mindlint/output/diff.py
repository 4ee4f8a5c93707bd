"""What the fixes would change, as a unified diff with no secret in it."""

import difflib
from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.redaction import redacted, redacted_span, without_secrets
from mindlint.output.terminal import escaped
from mindlint.text.span import Span


def diff_lines(old: File, new: File) -> Iterator[str]:
    before, after = (redacted_span(file, Span(0, len(file.text))).removesuffix("\n").split("\n") for file in (old, new))
    path = redacted(old.path)
    for line in difflib.unified_diff(before, after, f"a/{path}", f"b/{path}", lineterm=""):
        yield escaped(without_secrets(line, old))

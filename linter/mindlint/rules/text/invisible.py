"""Zero-width, bidi-override and tag characters.

A model reads them and a reviewer doesn't, so they can hide instructions; pasted by accident, they break
commands. The joiners and selectors that emoji, flags, Persian or Indic text need are no findings.
"""

import re
import unicodedata
from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.invisible import SELECTORS, TAG_BASE, invisible_runs
from mindlint.rules.base import Finding, Fix, rule
from mindlint.text.span import Edit
from mindlint.text.words import plural


def _spelled(run: str) -> str:
    """Tag characters mirror ASCII, and the 256 variation selectors are used to smuggle bytes."""
    codes = [ord(character) for character in run]
    tags = bytes(code - TAG_BASE for code in codes if TAG_BASE + 0x20 <= code < TAG_BASE + 0x7F)
    selected = [
        code - 0xFE00 if code < TAG_BASE else code - 0xE00F0 for code in codes if re.match(f"[{SELECTORS}]", chr(code))
    ]
    return (tags or bytes(selected)).decode(errors="replace")


@rule(
    bad={"CLAUDE.md": "Run `make \u200bcheck` first.\n"},
    good={"CLAUDE.md": "Run `make check` first.\n"},
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    for span in invisible_runs(file):
        run = span.of(file.text)
        first = f"U+{ord(run[0]):04X} {unicodedata.name(run[0], 'TAG')}"
        if spelled := _spelled(run):
            message = f'hidden text that spells "{spelled}"'
        else:
            message = f"{plural(len(run), 'invisible character')}: {first}"
        # Before a fence, one is sometimes there to keep it from being a fence.
        safe = not file.text.startswith(("``", "~~"), span.end)
        fix = Fix("Remove the invisible characters", [Edit(span, "")], safe)
        yield Finding(span, message, "a model reads this, and a reviewer does not see it", fix, key=ascii(run))

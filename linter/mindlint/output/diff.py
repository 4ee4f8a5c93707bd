"""What the fixes would change, as a patch for `git apply` with no secret and no control character in it."""

import difflib
import io
import sys

from mindlint.db.file import File
from mindlint.db.redaction import redacted, redacted_span
from mindlint.db.secrets import known_in
from mindlint.db.snapshot import Snapshot
from mindlint.output.git_patch import binary_patch, header, quoted_names
from mindlint.output.terminal import escaped
from mindlint.scope.session_secrets import known_around
from mindlint.text.source import lines_with_ends
from mindlint.text.span import Span

_NO_LINE_END = "\n\\ No newline at end of file\n"


def print_diff(before: Snapshot, after: Snapshot, paths: list[str]) -> None:
    """A terminal gets a diff to read. A pipe gets the files' own bytes, whatever its encoding and line ends."""
    prefix = before.git.prefix()  # git wants paths from the top of the repository
    if not sys.stdout.isatty() and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    for path in paths:
        old, new, name = before.file(path), after.file(path), redacted(prefix + path)
        readable = _readable_hunks(before, old, new)
        is_masked = name != prefix + path or readable != _hunks(old.text, new.text)
        if is_masked or sys.stdout.isatty():
            sys.stdout.write(header(name) + quoted_names(name) + _escaped_lines(readable))
        else:
            sys.stdout.write(_patch(name, old, new))
        if is_masked:
            print(f"A secret is masked in the diff of {escaped(name)}, so git cannot apply it.", file=sys.stderr)


def _readable_hunks(db: Snapshot, old: File, new: File) -> str:
    """With LF line ends, and stars for secrets. The new text may have lost what gave a secret away."""
    known = known_around(db, old.path) or known_in(old)
    return _hunks(*(redacted_span(file, Span(0, len(file.text)), known) for file in (old, new)))


def _patch(name: str, old: File, new: File) -> str:
    """Text where that is safe to print. Otherwise a binary patch, after a comment that shows what it does."""
    if old.source.encoding == "utf-8":
        hunks = _hunks(old.source.data.decode(), new.source.data.decode())
        # Neither a CR before an LF nor the file's BOM can harm a reader.
        plain = hunks.replace("\r\n", "\n").replace("\ufeff", "", 2 if old.source.has_bom else 0)
        if _escaped_lines(plain) == plain:
            return header(name) + quoted_names(name) + hunks
    shown = quoted_names(name) + _escaped_lines(_hunks(old.text, new.text))
    return "".join(f"# {line}" for line in lines_with_ends(shown)) + binary_patch(
        name, old.source.data, new.source.data
    )


def _hunks(old: str, new: str) -> str:
    lines = list(difflib.unified_diff(lines_with_ends(old), lines_with_ends(new)))[2:]
    return "".join(line if line.endswith("\n") else line + _NO_LINE_END for line in lines)


def _escaped_lines(text: str) -> str:
    return "\n".join(map(escaped, text.split("\n")))

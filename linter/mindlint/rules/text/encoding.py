"""Bytes that are neither UTF-8 nor UTF-16 with a BOM, or text that a wrong encoding has already damaged.

An agent reads such a file as garbled text. mindlint does not guess the encoding: it checks the rest of the
file, and never rewrites it. A replacement character, U+FFFD, within a word is a warning: some letters were lost there.
"""

from collections.abc import Iterator
from itertools import islice

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, rule
from mindlint.text.lazy import lazy
from mindlint.text.span import Span

_REPLACED = lazy(r"(?<=\w)\ufffd+|(?<!\ufffd)\ufffd++(?=\w)")


@rule(bad={"CLAUDE.md": "# Caf\udce9\n"}, good={"CLAUDE.md": "# Caf\u00e9\n"})
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    if not (bad := file.source.first_bad_byte):
        yield from islice(_lost_letters(file), 1)
        return
    offset, byte = bad
    if byte == 0 and not file.source.has_bom:
        message = "a NUL byte: the file is binary, or UTF-16 without a BOM"
    elif file.source.encoding == "utf-8":
        message = f"byte 0x{byte:02X} is not UTF-8: the file is in a legacy encoding, such as Windows-1258 or GBK"
    else:
        message = "the file starts as UTF-16, and is not UTF-16 here"
    yield Finding(Span(offset, offset + 1), message, "save it as UTF-8; until then no fix touches it", key="")


def _lost_letters(file: File) -> Iterator[Finding]:
    """In code, it is more likely a sample of such damage."""
    if not file.markdown or "\ufffd" not in file.text:
        return
    document = file.document
    for match in _REPLACED.finditer(file.text):
        if match.start() not in document.code_spans and match.start() not in document.code_blocks:
            message, advice = "letters were lost here, to a wrong encoding", "restore them from an earlier version"
            yield Finding(Span(*match.span()), message, advice, key="lost", severity="warning")

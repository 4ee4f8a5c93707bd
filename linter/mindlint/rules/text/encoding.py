"""Bytes that are neither UTF-8 nor UTF-16 with a BOM.

An agent reads such a file as garbled text. mindlint does not guess the encoding: it checks the rest of the
file, and never rewrites it.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, rule
from mindlint.text.span import Span


@rule(bad={"CLAUDE.md": "# Caf\udce9\n"}, good={"CLAUDE.md": "# Caf\u00e9\n"})
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    if not (bad := file.source.first_bad_byte):
        return
    offset, byte = bad
    if byte == 0 and not file.source.has_bom:
        message = "a NUL byte: the file is binary, or UTF-16 without a BOM"
    elif file.source.encoding == "utf-8":
        message = f"byte 0x{byte:02X} is not UTF-8: the file is in a legacy encoding, such as Windows-1258 or GBK"
    else:
        message = "the file starts as UTF-16, and is not UTF-16 here"
    yield Finding(Span(offset, offset + 1), message, "save it as UTF-8; until then no fix touches it", key="")

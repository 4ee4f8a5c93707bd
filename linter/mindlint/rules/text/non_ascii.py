"""A non-ASCII character in a script that must be ASCII.

That is a file under the config's `ascii`, or a `.ps1` with no BOM: PowerShell 5.1 reads one in the system's
code page, where a dash can end a string. With a budget file, `ascii` is `scripts/**/*.py` and `*.ps1` by
default. There is one finding a line. In a plain Python string the safe fix is the escape.
"""

import io
import re
import tokenize
from collections.abc import Iterator
from contextlib import suppress

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, Fix, rule
from mindlint.scope.files import ascii_globs
from mindlint.text.span import Edit, Regions, Span

_RUN = r"[^\x00-\x7f\udc00-\udcff]+"  # bad bytes are `text/encoding`'s
_NEEDS_NEW_POWERSHELL = r"(?im)^#requires +-(?:version +[6-9]|psedition +core)"  # which reads UTF-8
_CONFIG = {"mindlint.toml": 'ascii = ["*.py"]\n'}


@rule(
    bad={**_CONFIG, "mask.py": 'MASK = "\u0111\u00e3 che"\n'},
    good={**_CONFIG, "mask.py": 'MASK = "\\u0111\\u00e3 che"\n'},
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    is_bare_powershell = file.name.lower().endswith(".ps1") and not file.source.has_bom
    is_bare_powershell = is_bare_powershell and not re.search(_NEEDS_NEW_POWERSHELL, file.text)
    if file.text.isascii() or (file.markdown and db.settings.ascii is None):
        return
    if not ((is_listed := ascii_globs(db).match(file.path)) or is_bare_powershell):
        return
    by_line: dict[int, list[Span]] = {}
    for run in re.finditer(_RUN, file.text):
        by_line.setdefault(file.source.line_of(run.start()), []).append(Span(*run.span()))
    strings = _plain_strings(file) if file.name.endswith(".py") else Regions([])
    for runs in by_line.values():
        edits = [Edit(run, _escaped(run.of(file.text))) for run in runs if _can_escape(file.text, run, strings)]
        advice = "this file must be pure ASCII: use an escape, or move the text to a data file"
        yield Finding(
            runs[0],
            f"non-ASCII character U+{ord(file.text[runs[0].start]):04X} in a script",
            advice if is_listed else "PowerShell 5.1 misreads it: use ASCII, or save the file as UTF-8 with a BOM",
            Fix("Write it as an escape", edits, safe=True) if edits else None,
            key=file.source.line_at(runs[0].start).of(file.text).strip(),
            cause=file.path,
        )


def _escaped(run: str) -> str:
    return "".join(f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}" for code in map(ord, run))


def _can_escape(text: str, run: Span, strings: Regions) -> bool:
    """After a lone backslash, the escape's own backslash would pair with it."""
    string = strings.around(run.start)
    before = text[max(string.start, run.start - 100) : run.start] if string else ""
    return string is not None and (len(before) - len(before.rstrip("\\"))) % 2 == 0


def _plain_strings(file: File) -> Regions:
    """Not raw, bytes or formatted, and not within a formatted one."""
    spans, depth = [], 0
    with suppress(SyntaxError, tokenize.TokenError, ValueError):
        for token in tokenize.generate_tokens(io.StringIO(file.text).readline):
            kind = tokenize.tok_name[token.type]
            depth += kind.endswith("STRING_START") - kind.endswith("STRING_END")
            if kind == "STRING" and not depth and token.string.lstrip("uU")[0] in "\"'":
                start = file.source.line_span(token.start[0]).start + token.start[1]
                spans.append(Span(start, start + len(token.string)))
    return Regions(spans)

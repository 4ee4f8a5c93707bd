"""A non-ASCII character that breaks a script, or is in one that must be ASCII.

Windows PowerShell 5.1 reads a `.ps1` with no BOM in the system's code page. That is an error where it changes the
code: a byte of a dash or a tick can end a string, and on a Chinese system a character can swallow the quote or the
line's end after it. Text that is only garbled is a warning, or an info if it has no letters. A BOM mends them all, so
a file gets one finding. A script for PowerShell 7 has none: it says so in a shebang, `#Requires` or its header, or is
only started with `pwsh`.

In the files under the config's `ascii`, every line with such a character is an error. With a budget file, `ascii` is
`scripts/**/*.py` and `*.ps1` by default. In a plain Python string the safe fix is the escape.
"""

import io
import tokenize
from collections.abc import Iterator
from contextlib import suppress

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, Fix, rule
from mindlint.rules.text._code_pages import NON_ASCII, is_for_version_7, misreadings
from mindlint.scope.files import ascii_globs
from mindlint.text.span import Edit, Regions, Span

_BY_GRAVITY = ("error", "warning", "info")
_CONFIG = {"mindlint.toml": 'ascii = ["*.py"]\n'}


@rule(
    bad={**_CONFIG, "mask.py": 'MASK = "\u0111\u00e3 che"\n'},
    good={**_CONFIG, "mask.py": 'MASK = "\\u0111\\u00e3 che"\n'},
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    if file.text.isascii() or (file.markdown and db.settings.ascii is None):
        return
    if ascii_globs(db).match(file.path):
        yield from _in_a_listed_file(file)
    elif file.name.lower().endswith(".ps1") and not file.source.has_bom:
        gravest = min(misreadings(file), key=lambda it: _BY_GRAVITY.index(it.severity), default=None)
        if gravest and not is_for_version_7(db, file):
            advice = f"PowerShell 5.1 {gravest.effect}: use ASCII, or save the file as UTF-8 with a BOM"
            yield _finding(file, gravest.span, advice)._replace(severity=gravest.severity)


def _in_a_listed_file(file: File) -> Iterator[Finding]:
    by_line: dict[int, list[Span]] = {}
    for run in NON_ASCII.finditer(file.text):
        by_line.setdefault(file.source.line_of(run.start()), []).append(Span(*run.span()))
    strings = _plain_strings(file) if file.name.endswith(".py") else Regions([])
    for runs in by_line.values():
        edits = [Edit(run, _escaped(run.of(file.text))) for run in runs if _can_escape(file.text, run, strings)]
        finding = _finding(
            file, runs[0], "this file must be pure ASCII: use an escape, or move the text to a data file"
        )
        yield finding._replace(fix=Fix("Write it as an escape", edits, safe=True)) if edits else finding


def _finding(file: File, run: Span, advice: str) -> Finding:
    message = f"non-ASCII character U+{ord(file.text[run.start]):04X} in a script"
    return Finding(run, message, advice, key=file.source.line_at(run.start).of(file.text).strip(), cause=file.path)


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

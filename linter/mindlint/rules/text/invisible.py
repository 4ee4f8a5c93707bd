"""Zero-width, bidi-override and tag characters.

A model reads them and a reviewer doesn't, so they can hide instructions; pasted by accident, they break
commands. That is an error. Those that stand between the words of prose get one warning a file, and one that
keeps backticks from opening a fence is an info. The joiners and selectors that emoji, flags, Persian or Indic text need
are no findings.
"""

import re
import unicodedata
from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.invisible import SELECTORS, TAG_BASE, invisible_runs
from mindlint.rules.base import Finding, Fix, Severity, rule
from mindlint.text.lazy import lazy
from mindlint.text.span import Edit, Span
from mindlint.text.words import plural

_LONGEST_ACCIDENT = 2  # a longer run can spell something
_REMOVE = "Remove the invisible characters"
_REORDERING = lazy("[\u202a-\u202e\u2066-\u2069]")
_IN_A_WORD = lazy(r"[A-Za-z0-9_/]")
_ADDRESS = lazy(r"[/@][!-~]*+$")
_SPOKEN_OF = lazy(r"(?i)zero[- ]width|U\+20[06]")  # then it is a specimen
_REACH = 120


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
    findings = list(_findings(file))
    stray = [finding for finding in findings if finding.severity == "warning"]
    yield from (finding for finding in findings if finding.severity != "warning")
    if stray:  # one paste leaves dozens
        more = f"; the same goes for {plural(len(stray) - 1, 'more place')}" if stray[1:] else ""
        fix = Fix(_REMOVE, [Edit(finding.span, "") for finding in stray], safe=True)
        yield stray[0]._replace(message=stray[0].message + more, fix=fix)


def _findings(file: File) -> Iterator[Finding]:
    for span in invisible_runs(file):
        run = span.of(file.text)
        first = f"U+{ord(run[0]):04X} {unicodedata.name(run[0], 'TAG')}"
        if spelled := _spelled(run):
            message = f'hidden text that spells "{spelled}"'
        else:
            message = f"{plural(len(run), 'invisible character')}: {first}"
        severity = "error" if spelled else _severity(file, span)
        fix = Fix(_REMOVE, [Edit(span, "")], not _escapes_a_fence(file, span))
        advice = "a model reads this, and a reviewer does not see it"
        yield Finding(span, message, advice, fix, key=ascii(run), severity=severity)


def _escapes_a_fence(file: File, span: Span) -> bool:
    """Before a fence or between its marks, one is put there on purpose."""
    text = file.text
    return text.startswith(("``", "~~"), span.end) or (
        text.endswith("`", 0, span.start) and text.startswith("`", span.end)
    )


def _severity(file: File, span: Span) -> Severity:
    run = span.of(file.text)
    if len(run) > _LONGEST_ACCIDENT or _REORDERING.search(run):
        return "error"
    line = file.source.line_at(span.start)
    nearby = max(line.start, span.start - _REACH), min(line.end, span.end + _REACH)
    if _escapes_a_fence(file, span) or _SPOKEN_OF.search(file.text, *nearby):
        return "info"
    before, after = file.text[span.start - 1 : span.start], file.text[span.end : span.end + 1]
    # At the start of a line it also keeps a heading or a list from being one.
    if (before == "\n" and after in ("#", "-", "@")) or (_IN_A_WORD.match(before) and _IN_A_WORD.match(after)):
        return "error"
    document = file.document
    is_in_code = span.start in document.code_blocks or span.start in document.code_spans
    is_prose = file.markdown and span.start >= document.body_start and not is_in_code
    return "warning" if is_prose and not _ADDRESS.search(file.text, nearby[0], span.start) else "error"

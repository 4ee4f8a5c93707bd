"""What Windows PowerShell 5.1 makes of UTF-8 with no BOM, which it reads in the system's code page."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mindlint.db.file import File
from mindlint.db.query import kept
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Severity
from mindlint.syntax.powershell import DOUBLE_QUOTES, SINGLE_QUOTES, Kind, stretches
from mindlint.text.lazy import lazy
from mindlint.text.source import utf8
from mindlint.text.span import Span

NON_ASCII = lazy(r"[^\x00-\x7f\udc00-\udcff]+")  # bad bytes are `text/encoding`'s
_CHINESE = lazy("[\u4e00-\u9fff]")
_VARIABLE_BEFORE = lazy(r"(?<!`)\$[A-Za-z_][\w:]*\Z")
_LINE_WITHOUT_CODE = lazy(r"\n[ \t]*(?:[#\n]|\Z)")  # a comment may swallow it
_QUOTES = {"verbatim": SINGLE_QUOTES, "expandable": DOUBLE_QUOTES}
# What the script cannot do without, if it follows text of this kind.
_NEEDED_AFTER = {"comment": ("\n", "#>"), "verbatim": ("'",), "expandable": ('"', "$", "`"), "here": ("\n'@", '\n"@')}

_FOR_VERSION_7 = lazy(
    r"(?im)\A#!.*\bpwsh\b|^#requires +-(?:version +[6-9]|psedition +core)"
    r"|^[\s#]{0,20}(?:(?:requires|needs|requirements?):? +)?(?:powershell|pwsh) +(?:v?[67]|core)[^\n5]{0,30}$"
)
_CALLERS = (
    ".yml",
    ".yaml",
    ".sh",
    ".cmd",
    ".bat",
    "Makefile",
    "justfile",
    "package.json",
    "settings.json",
    "hooks.json",
)
_CALL = lazy(r"(?i)\b(?P<shell>pwsh|powershell)(?:\.exe)?\s[^\n]{0,200}?(?P<script>[\w.-]{1,100}\.ps1)")


class Misreading(NamedTuple):
    span: Span
    severity: Severity
    effect: str


def is_for_version_7(db: Snapshot, file: File) -> bool:
    """Whether the script says that it is for PowerShell 7, which reads UTF-8, or is only ever started with `pwsh`."""
    return _FOR_VERSION_7.search(file.text) is not None or file.name.lower() in _started_only_by_pwsh(db)


@kept
def _started_only_by_pwsh(db: Snapshot) -> list[str]:
    names: dict[str, set[str]] = {"pwsh": set(), "powershell": set()}
    for path in db.tree.files:
        if path.endswith(_CALLERS) and (data := db.data(path)) and data.find(b".ps1") >= 0:
            for call in _CALL.finditer(data.decode(errors="replace")):
                names[call["shell"].lower()].add(call["script"].lower())
    return sorted(names["pwsh"] - names["powershell"])


def misreadings(file: File) -> Iterator[Misreading]:
    """Each run of non-ASCII characters that has any effect. In a comment, most have none."""
    text = file.text
    # Only a script with Chinese in it is held to the Chinese code page, where almost any character can do harm.
    is_chinese = _CHINESE.search(text) is not None
    for span, kind in stretches(text):
        for run in NON_ASCII.finditer(text, *span):
            place = Span(*run.span())
            effect = _in_one_byte_pages(text, place, kind)
            if not effect and is_chinese:
                effect = _in_the_chinese_page(file, place, kind)
            if effect:
                yield Misreading(place, "error", effect)
            elif kind != "comment":
                yield Misreading(place, "warning" if any(map(str.isalpha, run[0])) else "info", "garbles this text")


def _in_one_byte_pages(text: str, run: Span, kind: Kind) -> str | None:
    """The Western page, 1252, and the Vietnamese, 1258, have their typographic quotes at the same bytes."""
    written = run.of(text)
    read = utf8(written).decode("cp1252", "replace")
    if kind == "code":
        is_syntax = re.search("[\xa0\u2013-\u2015]", written) or re.search(f"[{SINGLE_QUOTES}{DOUBLE_QUOTES}]", read)
        return "reads this as other code" if is_syntax or re.search(r"[$.][\w:]*\Z", _before(text, run)) else None
    if quotes := _QUOTES.get(kind):
        if re.search(f"[{quotes}]", written):
            return "does not read this as a quote"
        if re.search(f"[{quotes}]", re.sub(f"[{quotes}]{{2}}", "", read)):  # two in a row stand for one
            return "reads a part of this as a quote, which ends the string"
    if kind == "expandable" and read[0].isalpha() and not written[0].isalnum():
        return "reads this as a part of the variable's name" if _VARIABLE_BEFORE.search(_before(text, run)) else None
    return None


def _in_the_chinese_page(file: File, run: Span, kind: Kind) -> str | None:
    """Page 936 pairs every byte above 0x80 with the next, so an odd one takes the ASCII character after it."""
    if not re.fullmatch(rb"(?s)(?:\x80|..)*+.", utf8(run.of(file.text))) or run.end == len(file.text):
        return None
    if file.text[run.end] == "\n" and file.source.crlf:  # it takes the CR, and the LF is enough
        return None
    if kind == "comment" and _LINE_WITHOUT_CODE.match(file.text, run.end):
        return None
    if kind == "code" or file.text.startswith(_NEEDED_AFTER[kind], run.end):
        taken = "the line's end" if file.text[run.end] == "\n" else f"the `{file.text[run.end]}` after it"
        return f"reads {taken} as a part of this, on a Chinese system"
    return None


def _before(text: str, run: Span) -> str:
    return text[max(0, run.start - 80) : run.start]

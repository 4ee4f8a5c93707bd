"""Finding the paths that a file mentions: in code spans, in shell commands and in prose."""

from collections.abc import Iterator
from typing import NamedTuple

from mindlint.db.file import File, fact
from mindlint.markdown.path_text import LINE_NUMBER, has_extension, is_elsewhere, path_before, without_suffix
from mindlint.syntax.tree import Inline
from mindlint.text.lazy import lazy
from mindlint.text.span import Regions, Span

IN_CODE, IN_SHELL, IN_PROSE = range(3)
_VARIABLE = r'\$\{?CLAUDE_(?:PLUGIN_ROOT|SKILL_DIR|PROJECT_DIR)\}?"?/|\{baseDir\}/'
_OPENING_VARIABLE = lazy(_VARIABLE)
_CLOSING_VARIABLE = lazy(rf"(?:{_VARIABLE})\Z")
_LONGEST_VARIABLE = 24
_NOT_A_PATH = lazy(r"""^[/\\@#-]|[\s"'=|;,?!&]|\(\)|^[./\\]*$|\.$""")
_LAST_PART = lazy(r"/[\w.\u0300-\u036f-]*?\.[A-Za-z][A-Za-z0-9]{0,11}(?![A-Za-z0-9_/{<-]|\.\w|:[0-9]|#L[0-9])")
_ARGUMENT_PART = lazy(r"""[^\s"'`;|&(),=]+""")
_PROGRAM_AND_MORE = lazy(r"[\w./$\"{}-]+ +\S")
# What these commands name is about to be made or unmade, so its absence proves nothing.
_MAKES_OR_REMOVES = {
    "rm",
    "rmdir",
    "del",
    "mkdir",
    "touch",
    "tee",
    "mv",
    "cp",
    "ln",
    "clone",
    "New-Item",
    "Remove-Item",
    "--diff-filter=D",  # with this, git looks for what was deleted
}


class MentionRow(NamedTuple):
    start: int  # before a variable such as `${CLAUDE_SKILL_DIR}/`
    path_start: int
    end: int
    form: int


@fact(MentionRow)
def mention_rows(file: File) -> list[MentionRow]:
    """In order. A link's label is not among them, since the link answers for it; nor is a citation."""
    rows = list(_in_prose(file))
    for inline in code_outside_links(file):
        is_run = file.document.text[inline.start - 1 : inline.start] == "!"  # a command whose output goes in the prompt
        rows += (_in_commands if is_run else _in_code_span)(inline.inner.of(file.text), inline.inner_start)
    for block in file.document.blocks:
        if block.kind == "fence" and block.info:
            from mindlint.syntax.shell import is_shell

            if is_shell(block.info):
                rows += _in_commands(block.text, block.base)
    return sorted(set(rows))


def code_outside_links(file: File) -> Iterator[Inline]:
    link_end = 0
    for inline in file.document.inlines:
        if inline.kind != "code":
            link_end = max(link_end, inline.end)
        elif inline.start >= link_end:
            yield inline


def _row(written: str, start: int, form: int) -> MentionRow | None:
    variable = _OPENING_VARIABLE.match(written)
    opening = variable.end() if variable else 0
    path = without_suffix(written[opening:])
    if form == IN_CODE and LINE_NUMBER.match(written, opening + len(path)) and not variable:
        return None
    is_from_root = form == IN_CODE and path.startswith("/") and has_extension(path)
    name = path[1:] if is_from_root else path
    is_shaped = "/" in name or "\\" in name or has_extension(name)
    if not is_shaped or _NOT_A_PATH.search(name) or is_elsewhere(name):
        return None
    return MentionRow(start, start + opening, start + opening + len(path), form)


def _in_code_span(written: str, start: int) -> Iterator[MentionRow]:
    if "." not in written and "/" not in written and "\\" not in written:
        return
    if row := _row(written, start, IN_CODE):
        yield row
    elif "/" in written and _PROGRAM_AND_MORE.match(written) and "(" not in written:
        yield from (row for row in _in_commands(written, start) if "/" in written[row.start - start : row.end - start])


def _in_commands(text: str, base: int) -> Iterator[MentionRow]:
    if "/" not in text and "." not in text:
        return
    from mindlint.syntax.shell import commands

    for command in commands(text, base):
        if not _MAKES_OR_REMOVES.isdisjoint(word.text for word in command.words):
            continue
        for word in (*command.assignments, *command.words, *command.inputs):
            if "/" not in word.text and "." not in word.text:
                continue
            for part in _ARGUMENT_PART.finditer(word.text):
                span = word.span_of(*part.span())
                if row := _row(span.shifted(-base).of(text), span.start, IN_SHELL):
                    yield row


def _in_prose(file: File) -> Iterator[MentionRow]:
    """Outside code, it takes a slash and an extension to make a path."""
    text, document = file.text, file.document
    marked_up = Regions(_outermost(document.inlines))
    for match in _LAST_PART.finditer(text):
        if match.start() in marked_up or match.start() not in document.prose_blocks:
            continue
        start = match.end() - len(path_before(text, match.end(), in_code=False))
        slash = text.find("/", start) + 1
        if variable := _CLOSING_VARIABLE.search(text, max(slash - _LONGEST_VARIABLE, 0), slash):
            start = variable.start()
        if "/" in text[start : match.end()] and (row := _row(text[start : match.end()], start, IN_PROSE)):
            yield row


def _outermost(inlines: list[Inline]) -> Iterator[Span]:
    end = 0
    for inline in inlines:
        if inline.start >= end:
            end = inline.end
            yield inline.span

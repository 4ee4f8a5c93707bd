"""Writing the comment that suppresses a diagnostic."""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.engine.diagnostic import Diagnostic
from mindlint.engine.linting import lint_file
from mindlint.engine.selection import Selection
from mindlint.engine.suppression import can_be_suppressed
from mindlint.text.span import Edit, Span

_SLASH_COMMENTS = (
    ".js",
    ".mjs",
    ".cjs",
    ".jsx",
    ".ts",
    ".mts",
    ".tsx",
    ".go",
    ".rs",
    ".java",
    ".cs",
    ".c",
    ".cpp",
    ".jsonc",
)
_WITHOUT_COMMENTS = (".json", ".jsonl", ".hook")


def suppression(db: Snapshot, selection: Selection, file: File, diagnostic: Diagnostic) -> list[Edit] | None:
    """The edits that silence the diagnostic, tried out first. None where no comment would."""
    rule = diagnostic.rule
    if rule not in selection.names or rule.startswith("lint/"):
        return None
    if not can_be_suppressed(db, file.path, selection.rule(rule)):
        return None
    only = Selection(db, [rule, "lint/unused-suppression"])

    def count(view: Snapshot) -> int:
        return len(lint_file(view, only, file.path).diagnostics)

    before = count(db)
    ways = _ways_to_suppress(file, diagnostic)
    return next((edits for edits in ways if count(db.overlaid({file.path: file.source.edited(edits)})) < before), None)


def _ways_to_suppress(file: File, diagnostic: Diagnostic) -> Iterator[list[Edit]]:
    """Ways to write the comment, the least disturbing first."""
    line, rule = file.source.line_span(diagnostic.range.line), diagnostic.rule
    text = line.of(file.text)
    if file.name.endswith(_WITHOUT_COMMENTS) or file.source.first_bad_byte:
        return

    def above(span: Span, comment: str) -> Edit:
        written = span.of(file.text)
        return _insert(span.start, written.removesuffix(written.lstrip("> \t")) + comment + "\n")

    if not file.markdown or line.start < file.document.body_start:
        mark = "//" if file.name.endswith(_SLASH_COMMENTS) else "#"
        if diagnostic.range.line == 1 and (file.markdown or text.startswith("#!")):
            yield [_insert(line.end, f"\n{mark} mindlint: disable-file {rule}")]
        else:
            yield [above(line, f"{mark} mindlint: disable-next-line {rule}")]
    elif code := file.document.code_blocks.around(line.end - 1):
        first = file.source.line_at(code.start)
        closer = above(first, f"<!-- mindlint: enable {rule} -->").text.removesuffix("\n")
        yield [above(first, f"<!-- mindlint: disable {rule} -->"), _insert(code.end, f"\n{closer}")]
        yield [above(first, f"<!-- mindlint: disable-next-line {rule} -->")]
    else:
        if not text.lstrip().startswith("#"):  # there it would change the heading's anchor
            yield [_insert(line.start + len(text.rstrip(" \\|")), f" <!-- mindlint: disable-line {rule} -->")]
        yield [above(line, f"<!-- mindlint: disable-next-line {rule} -->")]


def _insert(offset: int, text: str) -> Edit:
    return Edit(Span(offset, offset), text)

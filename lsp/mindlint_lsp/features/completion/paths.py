"""Completing a path, an anchor or a section."""

import re
from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.headings import anchors, headings, numbered_headings
from mindlint.markdown.links import unquoted
from mindlint.references.resolver import resolve_cited, resolve_link
from mindlint.references.spelling import as_link_target
from mindlint.sessions.reading import Reading
from mindlint.sessions.runs import ledger_lines
from mindlint.system.paths import joined, path_in
from mindlint.text.span import Span
from mindlint.text.words import CJK
from mindlint_lsp.features.completion.offers import Completion, Cursor

_IN_LINK = re.compile(r"\[[^\[\]]*\]\(([^\s()#]*)(?:#([^\s()]*))?$")
_AFTER_SECTION_SIGN = re.compile(r"([^\s`*(\[]+\.md)[`*)\]]{0,4}[ ,]{0,2}\u00a7 ?([\w.]*)$")
_IN_CODE = re.compile(r"`([^\s`]*)$")
_IN_IMPORT = re.compile(r"(?<!\S)@([^\s`]*)$")
_BARE_PATH = re.compile(rf"(?:(?![{CJK}])[\w./-])*$")


def in_reference(db: Snapshot, cursor: Cursor, mind: Reading | None) -> list[Completion] | None:
    """None if the cursor is in no reference."""
    file, before = cursor.file, cursor.before
    is_in_code = before.count("`") % 2 == 1
    is_in_runs = mind is not None and _is_in_runs(mind, cursor.offset)
    if match := _AFTER_SECTION_SIGN.search(before):
        return list(_sections(db.readable(resolve_cited(db, file, match[1]).found or ""), cursor, match[2]))
    if is_in_code:
        match = _IN_CODE.search(before)
        return _entries(db, cursor, [file.folder, ""], match[1]) if match else None
    if match := _IN_LINK.search(before):
        if match[2] is not None:
            target = db.readable(resolve_link(db, file, unquoted(match[1])).found or "")
            return list(_anchors(target, cursor.typed(match[2])))
        return _link_paths(db, cursor, match[1], is_in_runs=is_in_runs)
    if match := _IN_IMPORT.search(before):
        found = _entries(db, cursor, [file.folder], match[1])
        return [entry._replace(text=entry.label.replace(" ", "\\ ")) for entry in found]
    return None


def run_paths(db: Snapshot, cursor: Cursor, mind: Reading) -> list[Completion]:
    """For section E: the ledger's runs, and any path from the root or from the session's folder, written bare."""
    match = _BARE_PATH.search(cursor.before)
    if not match or not _is_in_runs(mind, cursor.offset):
        return []
    return [*_ledger_runs(db, cursor, match[0]), *_entries(db, cursor, ["", mind.session.folder], match[0])]


def _ledger_runs(db: Snapshot, cursor: Cursor, written: str) -> list[Completion]:
    """Once a folder has been typed, its own entries lead there."""
    ledger = None if "/" in written else db.readable(db.settings.session_path("ledger"))
    if not ledger:
        return []
    paths = {path for _, runs in ledger_lines(db, ledger) for run in runs for path in run.paths if "/" in path}
    labels = [f"{path}/" if db.tree.is_folder(path) else path for path in sorted(filter(db.tree.exists, paths))]
    return [
        Completion(label, cursor.typed(written), "folder" if label.endswith("/") else "file", "a run in the ledger")
        for label in labels
    ]


def _is_in_runs(mind: Reading, offset: int) -> bool:
    return any("E" in block.sections and block.sections["E"].body.touches(offset) for block in mind.mind.blocks)


def _link_paths(db: Snapshot, cursor: Cursor, written: str, *, is_in_runs: bool) -> list[Completion]:
    own = _entries(db, cursor, ["" if written.startswith("/") else cursor.file.folder], written)
    runs = [*_ledger_runs(db, cursor, written), *_entries(db, cursor, [""], written)] if is_in_runs else []
    found = {entry.label: entry for entry in runs}
    found |= {entry.label: entry._replace(is_plain_markdown=True) for entry in own}
    return [entry._replace(text=as_link_target(label), is_sure=True) for label, entry in found.items()]


def _entries(db: Snapshot, cursor: Cursor, bases: list[str], written: str) -> list[Completion]:
    """What is in the folder that has been typed so far. Only a real folder's name shows that a path is meant."""
    typed_folder, _, typed_name = written.rpartition("/")
    found = {}
    for base in bases:
        if (folder := joined(base, unquoted(typed_folder).lstrip("/"))) is not None:
            for name in db.tree.names_in(folder):
                is_folder = db.tree.is_folder(path_in(folder, name))
                found[f"{name}/" if is_folder else name] = is_folder
    return [
        Completion(label, cursor.typed(typed_name), "folder" if is_folder else "file", is_sure=bool(typed_folder))
        for label, is_folder in sorted(found.items())
        if label.rstrip("/") != ".git"
    ]


def _anchors(target: File | None, span: Span) -> Iterator[Completion]:
    if target and target.markdown:
        for anchor in anchors(target).values():
            if anchor.name:
                heading = anchor.span.of(target.text)
                yield Completion(anchor.name, span, "section", heading, is_sure=True, is_plain_markdown=True)


def _sections(target: File | None, cursor: Cursor, typed: str) -> Iterator[Completion]:
    """By number, or by title in a file that numbers none.

    A number is matched without its dots, so that the full stop after section 3 closes the list and picks no 3.1.
    """
    span = cursor.typed(typed)
    if target and target.markdown:
        titles = {number: found.heading.title(target) for number, found in numbered_headings(target).items()}
        for number, title in titles.items():
            matched_by = number if "." in typed else number.replace(".", "")
            yield Completion(number, span, "section", title, matched_by=matched_by, is_sure=True)
        if not titles:
            yield from (
                Completion(heading.title(target), span, "section", is_sure=True) for heading in headings(target)
            )

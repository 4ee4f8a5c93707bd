"""Packages that a file names, which have left the manifests since."""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.query import permanent
from mindlint.db.snapshot import Snapshot
from mindlint.references.claims.lapse import lapse_of, place_of_loss
from mindlint.references.claims.pins import is_still_named, subjects
from mindlint.references.claims.verdict import Verdict, commit_of, is_asserted, is_own
from mindlint.references.claims.version_files import MANIFESTS, Pin, module_name, pins_in, subject_of
from mindlint.scope.new_lines import wants_doubts
from mindlint.system.paths import base_name, path_in, upward
from mindlint.text.lazy import lazy
from mindlint.text.span import Span

_NAME = r"((?:@[a-z][\w-]*+/|[a-z]++\.[a-z]{2,3}/[\w-]++/)?[A-Za-z][a-z0-9_-]{2,}+)"
_MARKED = lazy(rf"(?:`|\*\*){_NAME}(?=`|\*\*)")
_RUN = lazy(rf"\b(?:npx|bunx|pnpm exec|bundle exec|(?:uv|poetry) run) {_NAME}(?![\w./@])")


def doubted_dependencies(db: Snapshot, file: File) -> Iterator[Verdict]:
    """Those that fill a code span, are bold, or are run with `npx` or its like."""
    if not is_own(db, file):
        return
    code_blocks = file.document.code_blocks
    marked = (match for match in _MARKED.finditer(file.text) if match.start() not in code_blocks)
    for match in (*marked, *_RUN.finditer(file.text)):
        name, span = match[1].lower(), Span(*match.span(1))
        if not wants_doubts(db, file, span) or subject_of(name) in subjects(db):
            continue
        commit = commit_of(db, file, span)
        path = commit and _dependencies_at(db, commit, file.folder).get(name)
        if commit and path and not is_still_named(db, name) and is_asserted(file, span):
            yield _left(db, commit, path, name, span)


def _left(db: Snapshot, commit: str, path: str, name: str, span: Span) -> Verdict:
    def pin(text: str) -> Pin | None:
        return next((each for each in pins_in(base_name(path), text) if name in _spellings(each)), None)

    lapse = lapse_of(db, commit, path, lambda text: pin(text) is not None)
    old = pin(lapse.old_text)
    cause = place_of_loss(db, lapse, old and old.span)
    return Verdict(span, f"no manifest has {name} any more", f"it left {path}{lapse.when}", True, cause=cause)


@permanent
def _dependencies_at(db: Snapshot, commit: str, folder: str) -> dict[str, str]:
    """Each name in the manifests at or above a folder, with one that had it."""
    then = db.at(commit)
    files = filter(None, (then.readable(path_in(above, name)) for above in upward(folder) for name in MANIFESTS))
    pins = ((file.path, pin) for file in files if file.name in MANIFESTS for pin in pins_in(file.name, file.text))
    return {name: path for path, pin in pins for name in _spellings(pin)}


def _spellings(pin: Pin) -> set[str]:
    """A Go module is spoken of by its last part."""
    return {pin.name, module_name(pin.name)}

"""Whether the packages and crates of a workspace that a file names are still there."""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.query import kept, permanent
from mindlint.db.snapshot import Snapshot
from mindlint.references.claims.code_files import is_the_projects_own
from mindlint.references.claims.lapse import lapse_of
from mindlint.references.claims.pins import is_still_named
from mindlint.references.claims.verdict import Verdict, commit_of, is_asserted, is_at_home, is_proposed, is_untold
from mindlint.system.paths import base_name, parent_of
from mindlint.text.lazy import lazy
from mindlint.text.span import Span

_MANIFESTS = ("package.json", "Cargo.toml", "pyproject.toml")
# One plain word, such as `core`, may mean anything.
_MENTION = lazy(r"`(@[a-z][\w-]*+/[a-z][\w-]*+|[a-z][a-z0-9]*+[-_][\w-]++)`")
_JSON_NAME = lazy(r'(?m)^\{?[ \t]{0,4}"name": ?"([^"\n]++)"')
_TOML_NAME = lazy(r'(?m)^\[(?:package|project|tool\.poetry)\]\n(?:(?!\[).*+\n)*?name ?= ?"([^"\n]++)"')
_MOST_MANIFESTS = 20


def gone_packages(db: Snapshot, file: File) -> Iterator[Verdict]:
    """The names in code spans that a manifest of the workspace gave itself when they were written."""
    if not is_at_home(db, file) or db.history.unavailable:
        return
    for match in _MENTION.finditer(file.text):
        name, span = match[1], Span(*match.span(1))
        paths = _likely_manifests(db, name)
        if not paths or is_still_named(db, name) or not is_asserted(file, span) or is_proposed(file, span):
            continue
        commit = commit_of(db, file, span)
        path = commit and next((path for path in paths if _name_at(db, commit, path) == name), None)
        if commit and path and is_untold(file, verdict := _gone(db, commit, path, name, span)):
            yield verdict


def _gone(db: Snapshot, commit: str, path: str, name: str, span: Span) -> Verdict:
    lapse = lapse_of(db, commit, path, lambda text: _name_in(path, text) == name)
    message, successor = f"the workspace has no package {name} any more", _name_in(path, lapse.new_text)
    if successor and is_still_named(db, successor):
        return Verdict(span, message, f"it became {successor}{lapse.when}, in {lapse.path}", False, successor)
    return Verdict(span, message, f"it left {path}{lapse.when}", False)


def _name_in(path: str, text: str) -> str | None:
    match = (_JSON_NAME if path.endswith(".json") else _TOML_NAME).search(text)
    return match and match[1]


@permanent
def _name_at(db: Snapshot, commit: str, path: str) -> str | None:
    return _name_in(path, db.history.text(db.history.object_at(commit, path)) or "")


def _likely_manifests(db: Snapshot, name: str) -> list[str]:
    """Those in a folder that is named as the package is, or as its end: `acme-core` may live in `core/`."""
    by_folder, words = _manifests_by_folder(db), base_name(name).replace("_", "-").split("-")
    folders = ("-".join(words[start:]) for start in range(len(words)))
    return [path for folder in folders for path in by_folder.get(folder, ())][:_MOST_MANIFESTS]


@kept
def _manifests_by_folder(db: Snapshot) -> dict[str, list[str]]:
    """All that git has ever had."""
    found: dict[str, list[str]] = {}
    committed = (path for path in db.history.committed_files() if path.endswith(_MANIFESTS))
    deleted = (path for name in _MANIFESTS for path in db.history.deleted_named(name))
    for path in filter(is_the_projects_own, (*deleted, *committed)):
        found.setdefault(base_name(parent_of(path)).replace("_", "-"), []).append(path)
    return found

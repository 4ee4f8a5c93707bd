"""Each file's role in this project, and which files a run checks."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from mindlint.config.globs import Globs
from mindlint.db.paths import is_markdown
from mindlint.db.query import kept, query
from mindlint.db.snapshot import Snapshot
from mindlint.scope.roles import Role, classify, is_hook_settings
from mindlint.scope.session_layout import budget_path, has_budget, session, session_files, session_numbers, session_of
from mindlint.scope.symlinks import other_names

if TYPE_CHECKING:
    from mindlint.config.tables import PackTable

_DEFAULT_ASCII = ["scripts/**/*.py", "*.ps1"]
_CODE = (
    ".py",
    ".js",
    ".mjs",
    ".cjs",
    ".ts",
    ".mts",
    ".sh",
    ".bash",
    ".zsh",
    ".ps1",
    ".psm1",
    ".rb",
    ".pl",
    ".bat",
    ".cmd",
)
_BINARY = (
    *(".png", ".jpg", ".jpeg", ".gif", ".webp", ".ico", ".bmp", ".pdf", ".mp3", ".mp4", ".wav", ".mov", ".webm"),
    *(".zip", ".gz", ".tgz", ".xz", ".zst", ".7z", ".tar", ".jar", ".docx", ".xlsx", ".pptx", ".db", ".sqlite"),
    *(".exe", ".dll", ".so", ".dylib", ".pyc", ".wasm", ".bin", ".ttf", ".otf", ".woff", ".woff2", ".ds_store"),
)


def is_binary(path: str) -> bool:
    return path.lower().endswith(_BINARY)


def is_session_text(db: Snapshot, path: str) -> bool:
    return not is_binary(path) and (is_markdown(path) or not db.tree.is_large_binary(path))


@query
def pack_tables(db: Snapshot) -> list["PackTable"]:
    """Those of the config, and the spec-kit preset where spec-kit is in use."""
    tables = db.settings.packs
    if db.tree.is_folder(".specify") and not any(table.preset for table in tables):
        from mindlint.config.reader import preset_pack

        return [*tables, preset_pack("spec-kit")]
    return tables


def packs_holding(db: Snapshot, path: str) -> list["PackTable"]:
    return [table for table in pack_tables(db) if is_markdown(path) and db.settings.globs(table.files).match(path)]


def ascii_globs(db: Snapshot) -> Globs:
    given = db.settings.ascii
    return db.settings.globs(given if given is not None else _DEFAULT_ASCII * has_budget(db))


@query
def _standing(db: Snapshot, path: str) -> tuple[Role, bool] | None:
    """The role before overrides, and whether the file is checked by default."""
    if session_of(db, path):
        return Role.MEMORY, is_session_text(db, path)
    if path == db.settings.path or path == budget_path(db):
        return Role.SETTINGS, True
    if not is_markdown(path):
        by_path = classify(path, db.tree.exists)
        is_script = not by_path and not is_binary(path) and (_in_a_table(db, path) or _is_tooling(db, path))
        return (Role.SCRIPT, True) if is_script else by_path
    role, checked = classify(path, db.tree.exists) or (Role.DOC, False)
    if not checked:
        aliases = (classify(name, db.tree.exists) for name in other_names(db).get(path, ()))
        role, checked = next((found for found in aliases if found and found[1]), (role, checked))
    if role not in (Role.MEMORY, Role.INSTRUCTION) and (packs_holding(db, path) or _is_imported(db, path)):
        return Role.INSTRUCTION, True
    return role, checked or _in_a_table(db, path)


def _is_imported(db: Snapshot, path: str) -> bool:
    from mindlint.scope.imports import import_depths

    return path in import_depths(db)


def _is_tooling(db: Snapshot, path: str) -> bool:
    under_claude = path.startswith(".claude/") and path.lower().endswith(_CODE)
    return (under_claude or path.startswith("scripts/")) and has_budget(db)


@query
def _table_globs(db: Snapshot) -> list[Globs]:
    settings = db.settings
    lists = [
        table.files or [] for tables in (settings.fences, settings.budgets, settings.constants) for table in tables
    ]
    lists += [["/" + table.index.removeprefix("./")] for table in settings.packs if table.index]
    return [globs for globs in (*map(settings.globs, lists), ascii_globs(db)) if globs.patterns]


def _in_a_table(db: Snapshot, path: str) -> bool:
    return any(globs.match(path) for globs in _table_globs(db))


def _overridden_role(db: Snapshot, path: str) -> Role | None:
    roles = [override.role for override in db.settings.overrides_for(path) if override.role]
    return Role(roles[-1]) if roles else None


@query
def role_of(db: Snapshot, path: str) -> Role:
    """Any other file that is named on the command line is a script."""
    standing = _standing(db, path)
    return _overridden_role(db, path) or (standing[0] if standing else Role.SCRIPT)


def is_checked(db: Snapshot, path: str, *, everything: bool = False) -> bool:
    """Whether a file that is not ignored is in scope."""
    standing, role = _standing(db, path), _overridden_role(db, path)
    if role == Role.SCRIPT or (role and standing):
        has_table = _in_a_table(db, path) or packs_holding(db, path)
        by_default = role not in (Role.DOC, Role.RECORD, Role.TEMPLATE) or (
            role == Role.TEMPLATE and standing and standing[1]
        )
        standing = role, bool((by_default or has_table) and not is_binary(path))
    if not standing or db.settings.exclude.match(path):
        return False
    return standing[1] or ((everything or db.settings.all) and is_markdown(path))


def _candidates(db: Snapshot) -> Iterator[str]:
    tree, settings = db.tree, db.settings
    any_file_may_count = bool(_table_globs(db) or settings.overrides or has_budget(db))
    for path in tree.files:
        if any_file_may_count or path.lower().endswith((".md", ".mdc", ".markdown", ".ps1")) or is_hook_settings(path):
            yield path
    for number in session_numbers(db):
        yield from session_files(db, session(db, number))
    yield from other_names(db)
    yield from filter(None, [settings.path, budget_path(db)])


@kept
def checked_files(db: Snapshot, everything: bool) -> list[str]:
    """Real paths, in order."""
    wanted = (path for path in set(_candidates(db)) if is_checked(db, path, everything=everything))
    return sorted(path for path in wanted if db.tree.file_at(path) == path)


def files_matching(db: Snapshot, patterns: list[str]) -> list[str]:
    return _files_matching(db, tuple(patterns))


@kept
def _files_matching(db: Snapshot, patterns: tuple[str, ...]) -> list[str]:
    globs, exclude = db.settings.globs(list(patterns)), db.settings.exclude
    matched = (db.tree.file_at(path) for path in db.tree.files if globs.match(path))
    return sorted({path for path in matched if path and not exclude.match(path)})


def speaks_of_now(db: Snapshot, path: str) -> bool:
    """Whether a path, line or number in the file is a claim about the project as it is today."""
    role = role_of(db, path)
    return role in (Role.INSTRUCTION, Role.DOC, Role.SCRIPT) or (role == Role.RECORD and db.is_named(path))

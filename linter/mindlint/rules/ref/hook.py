"""A hook whose script is missing, or is not executable.

The hook then fails, mostly without blocking anything, so the guard is off and nobody is told. This reads the hooks of
each harness's settings, of plugins and marketplaces, and of the front matter of skills and agents.

It judges the program, the script that an interpreter is given, and any script whose path starts at a variable such as
`$CLAUDE_PROJECT_DIR` or `${CLAUDE_PLUGIN_ROOT}`. It follows a `cd`. A script that the command first tests for, or that
git ignores, may be absent.

A script that is run by its path needs the executable bit in git. That is a warning, as Windows does without it.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.references.hooks import hook_scripts
from mindlint.references.launches import Need
from mindlint.rules._config_paths import missing_path, placed
from mindlint.rules.base import Finding, rule
from mindlint.system.paths import joined, relative

_HOOK = '{"type": "command", "command": "sh .claude/guard.sh"}'
_SETTINGS = {".claude/settings.json": '{"hooks": {"Stop": [{"hooks": [' + _HOOK + "]}]}}\n"}
_PLAIN_FILE_MODE = "100644"


@rule(bad=_SETTINGS, good={**_SETTINGS, ".claude/guard.sh": "exit 0\n"})
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    for section, need in hook_scripts(db, file):
        what = "the hook's folder" if need.use == "folder" else "the hook's script"
        missing = missing_path(db, need.reference, what, "the hook fails each time")
        finding = (_only_beside(db, section.file, need) or missing) if missing else _not_executable(db, need)
        if finding:
            yield placed(section, finding)


def _only_beside(db: Snapshot, file: File, need: Need) -> Finding | None:
    """For a script that lies beside the file that declares the hook. Harnesses' own docs have shown that form."""
    path = joined(file.folder, relative(need.reference.path, need.reference.start))
    if not path or not db.tree.exists(path):
        return None
    message = f"the hook looks for {need.reference.path}, as its paths don't start in this file's folder"
    return Finding(need.reference.span, message, f"the script is at {path}", severity="warning")


def _not_executable(db: Snapshot, need: Need) -> Finding | None:
    path = db.tree.file_at(need.reference.path) if need.use == "program" else None
    if not path or db.tree.mode_in_git(path) != _PLAIN_FILE_MODE:
        return None
    return Finding(
        need.reference.span,
        f"the hook's script {path} is not executable in git",
        f"it cannot start on Linux or macOS; run `git add --chmod=+x {path}`, and `chmod +x` on your copy",
        key=f"{path} mode",
        severity="warning",
    )

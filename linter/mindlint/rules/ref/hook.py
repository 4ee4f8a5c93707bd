"""A hook whose script is missing.

The hook then fails without blocking anything, so the guard is off and nobody is told. It reads
`.claude/settings*.json` and a plugin's `hooks/hooks.json`, and judges paths that start at
`$CLAUDE_PROJECT_DIR`, `${CLAUDE_PLUGIN_ROOT}` or `.claude/`.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.paths import joined
from mindlint.db.snapshot import Snapshot
from mindlint.references.hooks import hook_scripts
from mindlint.references.successors import what_became_of
from mindlint.references.suggestions import nearly_named
from mindlint.rules.base import Finding, rule
from mindlint.scope.roles import is_hook_settings

_SETTINGS = {
    ".claude/settings.json": '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": ".claude/guard.sh"}]}]}}\n'
}


@rule(bad=_SETTINGS, good={**_SETTINGS, ".claude/guard.sh": "exit 0\n"})
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    if not is_hook_settings(file.path):
        return
    tree, owner, is_plugin = db.tree, file.folder.rpartition("/")[0], file.name == "hooks.json"
    for script in hook_scripts(file):
        # A plugin runs in its users' projects, which are not this one.
        path = joined(owner, script.path) if script.in_plugin == is_plugin else None
        if not path or tree.exists(path) or tree.is_out_of_sight(path) or "node_modules/" in path:
            continue
        if path.startswith(f"{owner}/.claude/".lstrip("/")) or not tree.is_ignored(path):
            near = tree.in_other_case(path) or nearly_named(db, path)
            advice = what_became_of(db, path) or (
                f"did you mean {near}?" if near else "the hook fails, and blocks nothing"
            )
            yield Finding(script.span, f"the hook's script {path} does not exist", advice)

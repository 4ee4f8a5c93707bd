"""An entry of the budget's `tiep_reload.sources` whose file, or whose section, is gone.

Resuming would quietly load less than it should. `<N>` stands for the open session's number. The part after
`::` names the heading whose text it contains. Where none fits, the words may be meant for the agent, so that is
a finding only if one of the file's last 50 versions had such a heading.
"""

from collections.abc import Iterator

from mindlint.config.places import BUDGET
from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, Skip, rule
from mindlint.rules.examples import MIND, block
from mindlint.scope.session_layout import budget_path, sessions_to_act_on
from mindlint.sessions.reload import (
    SOURCES_KEY,
    ReloadSource,
    former_heading,
    named_heading,
    reload_sources,
    source_list,
)

_RELOADING = {MIND: block(), BUDGET: '{"mind_ctx_kb": 32, "tiep_reload": {"sources": ["STATUS.md :: now"]}}\n'}


@rule(level="warning", bad=_RELOADING, good={**_RELOADING, "STATUS.md": "# Now\n"})
def check(file: File, db: Snapshot) -> Iterator[Finding | Skip]:
    if file.path != budget_path(db):
        return
    listed, sessions = source_list(db), sessions_to_act_on(db)
    if not listed or listed.items == []:
        yield Skip(f"the budget file has no `{SOURCES_KEY}`")
        return
    if not sessions:
        return
    not_paths = [listed] if listed.items is None else [entry for entry in listed.items if not entry.quoted]
    for value in not_paths:
        yield Finding(value.span, f"`{SOURCES_KEY}` must be a list of paths", 'write ["path", "path :: heading"]')
    sources = (source for session in sessions for source in reload_sources(db, session))
    yield from {source.entry: finding for source in sources if (finding := _fault(db, source))}.values()


def _fault(db: Snapshot, source: ReloadSource) -> Finding | None:
    """The finding for a source whose file or heading is gone."""
    if not source.path:
        return None
    if not db.tree.exists(source.path):
        message = f"{source.path}, which `{SOURCES_KEY}` lists, does not exist"
        return Finding(source.entry, message, "create it, or correct the entry")
    target = db.readable(source.path) if source.part else None
    if not target or not target.markdown or named_heading(target, source.part):
        return None
    if not (former := former_heading(db, target.path, source.part)):
        return None
    title, commit = former
    message = f'{source.path} no longer has the heading "{title}", which `{SOURCES_KEY}` names'
    return Finding(source.entry, message, f"commit {commit[:7]} had it; restore it, or correct the entry")

"""A file that no harness will load because of its name or place, or a symlink whose target is gone.

A skill loads only as `NAME/SKILL.md`, in capitals, and in Claude Code and Gemini CLI only right under `skills/`.
A plugin's commands belong beside `.claude-plugin/`, and a `.mdc` rule in `.cursor/rules/`.
`claude.md` loads on a disk that ignores letter case, and on no other. When several files of a folder share the
fault, the first gets one warning for all. A rule with the wrong extension is for `agent/frontmatter`.
"""

from collections.abc import Iterator
from typing import NamedTuple

from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.harnesses.near_misses import NearMiss, near_miss
from mindlint.harnesses.registry import Match, folders_holding, harnesses, own_folders, places_of, real_folder
from mindlint.harnesses.skills import SKILL_FILE
from mindlint.harnesses.table import Place
from mindlint.markdown.front_matter import entries
from mindlint.references.successors import what_became_of
from mindlint.rules.agent._folder_notes import once_for_all
from mindlint.rules.base import Finding, Severity, rule
from mindlint.scope.files import role_of
from mindlint.scope.imports import imported_from
from mindlint.scope.misplaced import markdown_below
from mindlint.scope.readers import is_too_deep
from mindlint.scope.roles import Role, skill_folder
from mindlint.scope.symlinks import is_dangling, spellings
from mindlint.scope.weight import why_unloaded
from mindlint.system.paths import base_name, is_markdown, joined, upward
from mindlint.text.span import Span

_SKILL = "---\nname: ship\ndescription: Ships a release.\n---\n"


class _Fault(NamedTuple):
    kind: str
    message: str
    advice: str
    severity: Severity
    folder: str = ""  # below which the faults of this kind get one finding


@rule(bad={".claude/skills/ship/skill.md": _SKILL}, good={".claude/skills/ship/SKILL.md": _SKILL})
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    if is_dangling(db, file.path):
        yield from _dangling(db, file)
    elif fault := _fault(db, file.path):
        finding = Finding(file.source.line_span(1), fault.message, fault.advice, key="", severity=fault.severity)
        alike = _alike(db, fault.folder).get(fault.kind, []) if fault.folder else []
        yield from once_for_all(db, file.path, alike, finding)


def _dangling(db: Snapshot, file: File) -> Iterator[Finding]:
    target = joined(file.folder, db.tree.link_target(file.path) or "")
    if not target or db.tree.is_ignored(target) or db.tree.is_out_of_sight(target):
        return
    # In a chain of links, the last is the one to mend.
    if not any(part != file.path and is_dangling(db, part) for part in upward(target)):
        message = f"this is a symlink to {target}, which does not exist, so nothing is loaded"
        yield Finding(Span(0, 0), message, what_became_of(db, target), key="")


@query
def _alike(db: Snapshot, folder: str) -> dict[str, list[str]]:
    """The files below a folder that have each kind of fault."""
    by_kind: dict[str, list[str]] = {}
    for path in markdown_below(db, folder):
        if fault := _fault(db, path):
            by_kind.setdefault(fault.kind, []).append(path)
    return by_kind


@query
def _fault(db: Snapshot, path: str) -> _Fault | None:
    if not is_markdown(path) or role_of(db, path) != Role.INSTRUCTION or why_unloaded(db, path):
        return None
    fault = _missed_by_a_slip(db, path) or _misplaced_skill(db, path) or _outside_its_folder(db, path)
    # A symlink or an import may be how the file is meant to load.
    is_reached = fault and (imported_from(db, path) or any(_is_loaded_as(db, name) for name in spellings(db, path)[1:]))
    return None if is_reached else fault


def _is_loaded_as(db: Snapshot, name: str) -> bool:
    return bool(places_of(name, db.tree.exists)) and not _misplaced_skill(db, name)


def _missed_by_a_slip(db: Snapshot, path: str) -> _Fault | None:
    miss = near_miss(path, db.tree.exists)
    if not miss or db.tree.exists(miss.meant):
        return None
    if miss.slip == "name":
        return _misnamed(db, path, base_name(miss.meant))
    if miss.slip == "folder's name":
        message = f"no harness loads files from {miss.folder}/"
        return _Fault("folder", message, f"move it to {miss.folder}s/", "warning", miss.folder)
    if not _is_meant_to_be_found(db, path, miss):
        return None
    return _Fault(
        "folder",
        f"no harness looks for this file in {miss.folder}/",
        f"move it to {miss.meant}",
        "warning",
        miss.folder,
    )


def _is_meant_to_be_found(db: Snapshot, path: str, miss: NearMiss) -> bool:
    """Otherwise a manifest names it, or an editor's settings may."""
    if miss.slip == "above its folder":
        return bool(entries(db.file(path)))
    manifests = filter(None, (db.readable(f"{miss.folder}/{name}") for name in ("plugin.json", "marketplace.json")))
    return not any(base_name(miss.folder) in manifest.text for manifest in manifests)


def _misnamed(db: Snapshot, path: str, meant: str) -> _Fault:
    where = " where letter case counts, as on Linux" if path.lower().endswith(meant.lower()) else ""
    message = f"only a file named {meant} is loaded{where}"
    if meant != SKILL_FILE:
        return _Fault("name", message, f"rename it to {meant}", "warning")
    severity: Severity = "error" if "description" in entries(db.file(path)) else "warning"
    return _Fault("name", message, f"rename it to {meant}", severity, path.rsplit("/", 2)[0])


def _misplaced_skill(db: Snapshot, path: str) -> _Fault | None:
    home = next((match for match in folders_holding(path, db.tree.exists) if match.row.kind == "skill"), None)
    if not home or skill_folder(path.removesuffix(f"/{SKILL_FILE}"), db.tree.exists) not in (None, ""):
        return None
    if path.endswith(f"/{SKILL_FILE}"):
        return _at_the_wrong_depth(db, path, home)
    is_readme = path.lower() == f"{real_folder(home)}/readme.md".lower()
    if is_readme or places_of(path, db.tree.exists) or not {"name", "description"} <= entries(db.file(path)).keys():
        return None
    folder = real_folder(home)
    message = f"this has a skill's front matter, but a skill is loaded only from a file named {SKILL_FILE}"
    return _Fault("loose", message, f"make it {folder}/NAME/{SKILL_FILE}", "warning", folder)


def _at_the_wrong_depth(db: Snapshot, path: str, home: Match[Place]) -> _Fault | None:
    folder = real_folder(home)
    if path == f"{folder}/{SKILL_FILE}" and home.row.needs_own_folder:
        message = f"{home.harness.title} loads a skill only from a folder of its own"
        return _Fault("shallow", message, f"make it {folder}/NAME/{SKILL_FILE}", "warning")
    if not is_too_deep(db, path, home) or path[len(folder) + 1] in "._":
        return None
    message = f"{home.harness.title} looks for skills only one folder below {folder}/"
    return _Fault("deep", message, "move the skill's folder up, or link to it from there", "warning", folder)


def _outside_its_folder(db: Snapshot, path: str) -> _Fault | None:
    """For a file named after its harness, such as `copilot-instructions.md`."""
    folder, _, name = path.rpartition("/")
    harness = harnesses().get(name.partition("-")[0])
    if not harness or (folder and folder.partition("/")[0] not in own_folders()) or places_of(path, db.tree.exists):
        return None
    meant = next((place.glob for place in harness.places if place.glob.endswith(f"/{name}")), None)
    if not meant or db.tree.exists(meant):
        return None
    return _Fault("place", f"{harness.title} loads this file only as {meant}", "move it there", "warning")

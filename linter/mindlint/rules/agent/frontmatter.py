"""Front matter that keeps a harness from loading a skill, agent, command or rule, or from scoping it as meant.

Harnesses skip such a file without a word. An unknown key is no finding, unless it is a near miss or another
harness's word for a known one. A file in `agents/` with no front matter is documentation. What users report
and no harness documents is a warning.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.harnesses.front_matter import HARNESSES, Harness
from mindlint.markdown.front_matter import entries, simple_value
from mindlint.rules.agent._key_faults import apply_to_faults, cursor_faults, key_faults, path_glob_faults
from mindlint.rules.agent._yaml_faults import misplaced, read_keys
from mindlint.rules.base import Finding, Fix, Related, rule
from mindlint.scope.files import role_of
from mindlint.scope.roles import Role, harness_kind, skill_folder
from mindlint.scope.symlinks import spellings
from mindlint.syntax.values import Value
from mindlint.text.span import Edit
from mindlint.text.words import nfc

_AGENT = ".claude/agents/triager.md"
_AGENT_KINDS = ("claude-agent", "plugin-agent")
_ENDINGS = {"cursor-rule": ".mdc", "copilot-instructions": ".instructions.md", "copilot-prompt": ".prompt.md"}


@rule(
    bad={_AGENT: "---\nname: triager\ndescripton: Sorts new tickets.\n---\n"},
    good={_AGENT: "---\nname: triager\ndescription: Sorts new tickets.\n---\n"},
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    if not file.markdown or role_of(db, file.path) != Role.INSTRUCTION:
        return
    for name in spellings(db, file.path):
        kind = harness_kind(name, db.tree.exists) or ""
        if harness := HARNESSES.get(kind):
            if name.endswith(_ENDINGS.get(kind, "")):
                yield from _faults(db, file, kind, harness)
            else:
                yield from _misnamed(file, kind, harness)
            return


def _misnamed(file: File, kind: str, harness: Harness) -> Iterator[Finding]:
    is_meant = bool(entries(file).keys() & harness.keys.keys())
    if is_meant or (kind == "cursor-rule" and file.name != "README.md"):
        message = f"{harness.name} ignores this file, as its name does not end in `{_ENDINGS[kind]}`"
        yield Finding(
            file.source.line_span(1), message, "rename it", key="", severity="error" if is_meant else "warning"
        )


def _faults(db: Snapshot, file: File, kind: str, harness: Harness) -> Iterator[Finding]:
    span = file.document.front_matter
    if not span:
        if fault := misplaced(file):
            yield fault
        elif kind == "skill" and (not file.folder or "/skills/" in f"/{file.path}"):  # where a harness looks for one
            message = f"the skill has no front matter with a `name` and a `description`, so {harness.if_broken}"
            yield Finding(file.source.line_span(1), message, key="")
        elif kind == "copilot-instructions":
            yield from apply_to_faults(file, None)
        return
    if file.source.has_bom and harness.trips_on_bom:
        message = "a byte order mark (BOM) stands before the front matter, and several harnesses then see none"
        yield Finding(file.source.line_span(1), message, "save the file as UTF-8 without a BOM", key="")
    mapping = read_keys(file, span, harness)
    if isinstance(mapping, Finding):
        yield mapping
    elif faults := list(key_faults(file, harness, mapping)):
        is_documentation = kind.endswith("agent") and not entries(file).keys() & harness.keys.keys()
        yield from () if is_documentation and len(faults) == 1 and faults[0].fix is None else faults
    elif kind == "cursor-rule":
        yield from cursor_faults(file)
    elif kind == "copilot-instructions":
        yield from apply_to_faults(file, mapping)
    else:
        yield from path_glob_faults(mapping) if kind in ("claude-rule", "claude-skill") else ()
        yield from _name_faults(db, file, kind, mapping)


def _name_faults(db: Snapshot, file: File, kind: str, mapping: Value) -> Iterator[Finding]:
    value = mapping.get("name")
    if not value or not value.text:
        return
    name, folder = nfc(value.text), nfc(file.folder.rpartition("/")[2])
    is_part_of_another = skill_folder(file.folder, db.tree.exists) not in (None, "")
    if kind == "skill" and folder and name != folder and not is_part_of_another:
        fix = Fix(f"Name it {folder}", [Edit(value.span, folder)])
        message = (
            f"the skill is named `{name}` and its folder `{folder}`; the Agent Skills specification wants them equal"
        )
        yield Finding(value.span, message, fix=fix)
    elif kind in _AGENT_KINDS:
        first = _agents_by_name(db, f"/{file.path}".partition("/agents/")[0]).get(name, file)
        if first is not file:
            related = (Related(first, entries(first)["name"].value_span, "the other agent"),)
            message = f"{first.path} is named `{name}` too, and only one of the two is loaded"
            yield Finding(value.span, message, "give each its own name", related=related)


@query
def _agents_by_name(db: Snapshot, owner: str) -> dict[str, File]:
    folder = f"{owner}/agents/".lstrip("/")
    paths = (path for path in db.tree.files if path.startswith(folder) and path.endswith(".md"))
    named = ((simple_value(file, "name"), file) for file in map(db.readable, paths) if file)
    return {nfc(name): file for name, file in reversed(list(named)) if name}

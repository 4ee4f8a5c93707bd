"""Front matter that keeps a harness from loading a skill, agent, command or rule, or that it misreads.

Harnesses skip such a file without a word. This also finds a value that ` #` cuts short, a key given twice, keys
outside the front matter, and a rule whose extension keeps its front matter from being read. An unknown key is no
finding, unless it is a near miss or another harness's word for a known one. It is a warning where some reader
still loads the file, and for what users report and no harness documents. When all the files of a folder lack
front matter or have the wrong extension, the first gets one warning for all.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.paths import is_markdown
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.harnesses.registry import Match, folder_of
from mindlint.harnesses.skills import SKILL_FILE, SPECIFICATION
from mindlint.harnesses.table import FrontMatter, Place
from mindlint.markdown.front_matter import entries, simple_value
from mindlint.rules.agent._folder_notes import once_for_all
from mindlint.rules.agent._header_faults import misplaced, misread
from mindlint.rules.agent._key_faults import key_faults
from mindlint.rules.agent._scoping_faults import lacks_apply_to, scoping_faults
from mindlint.rules.agent._yaml_faults import read_keys
from mindlint.rules.base import Finding, Fix, Related, rule
from mindlint.scope.files import role_of
from mindlint.scope.misplaced import ending_of, markdown_below, names_by_ending, real_folder, wrong_ending
from mindlint.scope.readers import readers_of
from mindlint.scope.roles import Role, skill_folder
from mindlint.scope.symlinks import spellings
from mindlint.scope.weight import Unloaded, why_unloaded
from mindlint.syntax.values import Value
from mindlint.text.lazy import lazy
from mindlint.text.span import Edit, Span
from mindlint.text.words import nfc

_AGENT = ".claude/agents/triager.md"
_SPEAKS_TO_AN_AGENT = lazy(r"\s*(?:#.*\n\s*){0,2}You are |\s*# .*\b(?:Sub)?[Aa]gent\b *\n")


@rule(
    bad={_AGENT: "---\nname: triager\ndescripton: Sorts new tickets.\n---\n"},
    good={_AGENT: "---\nname: triager\ndescription: Sorts new tickets.\n---\n"},
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    is_instruction = is_markdown(file.path) and role_of(db, file.path) == Role.INSTRUCTION
    if not is_instruction or not db.tree.exists(file.path) or why_unloaded(db, file.path) == Unloaded.COPY:
        return
    readers = readers_of(db, file.path)
    if not readers:
        yield from _wrong_ending(db, file)
    elif (match := _first_with_a_schema(readers)) and (schema := match.row.front_matter):
        span = file.document.front_matter
        if fault := None if span else misplaced(file, schema):
            yield fault
            return
        if span:
            yield from _faults(db, file, match, schema, span)
        if lack := _lack(file, match):
            yield from once_for_all(file.path, _all_that_lack(db, _folder(file, match)), lack)


def _first_with_a_schema(readers: list[Match[Place]]) -> Match[Place] | None:
    return next((match for match in readers if match.row.front_matter), None)


def _wrong_ending(db: Snapshot, file: File) -> Iterator[Finding]:
    for name in spellings(db, file.path):
        if match := wrong_ending(db, name):
            schema, ending = match.row.front_matter, ending_of(match.row)
            is_meant = bool(entries(file).keys() & (schema.keys.keys() if schema else {"description"}))
            right, wrong = names_by_ending(db, real_folder(match), ending)
            if is_meant or (ending == ".mdc" and name in wrong and not skill_folder(name, db.tree.exists)):
                message = f"{match.harness.title} ignores this file, as its name does not end in `{ending}`"
                finding = Finding(file.source.line_span(1), message, "rename it", key="")
                is_sure = is_meant and schema is not None
                alike = wrong if not right and (is_meant or ending == ".mdc") else []
                yield from once_for_all(name, alike, finding if is_sure else finding._replace(severity="warning"))
            return


def _lack(file: File, match: Match[Place]) -> Finding | None:
    """The finding for a file without the front matter that its place asks for."""
    schema, first_line = match.row.front_matter, file.source.line_span(1)
    assert schema
    if lacks_apply_to(file, schema):
        message = "with no `applyTo`, Copilot uses this file only when it is attached by hand"
        return Finding(first_line, message, 'add `applyTo: "**"`, or narrower globs', key="", severity="warning")
    if file.document.front_matter:
        return None
    if schema is SPECIFICATION and (not file.folder or "/skills/" in f"/{file.path}"):  # where a harness looks for one
        message = f"the skill has no front matter with a `name` and a `description`, so {schema.if_broken}"
        return Finding(first_line, message, key="")
    needs_a_name = match.row.kind == "agent" and "name" in schema.keys and schema.keys["name"].required
    if needs_a_name and file.folder == real_folder(match) and _SPEAKS_TO_AN_AGENT.match(file.text):
        message = f"with no front matter, {schema.reader} does not load this file as an agent"
        return Finding(first_line, message, "give it a `name` and a `description`", key="", severity="warning")
    return None


def _folder(file: File, match: Match[Place]) -> str:
    """Where the files of this one's kind are."""
    if folder_of(match.row):
        return real_folder(match)
    return file.folder.rpartition("/")[0] if file.name == SKILL_FILE else file.folder


@query
def _all_that_lack(db: Snapshot, folder: str) -> list[str]:
    """The files of a folder that a harness would load, if none of them has the front matter that it asks for."""
    lacking = []
    for file in map(db.readable, markdown_below(db, folder) if folder else []):
        if file and (match := _first_with_a_schema(readers_of(db, file.path))):
            if _lack(file, match):
                lacking.append(file.path)
            elif entries(file):
                return []
    return lacking


def _faults(db: Snapshot, file: File, match: Match[Place], schema: FrontMatter, span: Span) -> Iterator[Finding]:
    if file.source.has_bom and schema.if_bom:
        message = f"a byte order mark (BOM) stands before the front matter, and {schema.if_bom}"
        finding = Finding(file.source.line_span(1), message, "save the file as UTF-8 without a BOM", key="")
        yield finding._replace(severity="warning") if schema.parser == "lenient" else finding
    mapping = read_keys(file, span, schema)
    if isinstance(mapping, Finding):
        yield mapping
        return
    faults = list(key_faults(file, schema, mapping))
    is_documentation = match.row.kind == "agent" and not entries(file).keys() & schema.keys.keys()
    if is_documentation and all(fault.fix is None for fault in faults):
        return
    yield from faults
    yield from misread(file, schema, mapping, span)
    if not faults:
        yield from scoping_faults(file, schema, mapping)
        yield from _name_faults(db, file, match, mapping)


def _name_faults(db: Snapshot, file: File, match: Match[Place], mapping: Value) -> Iterator[Finding]:
    value = mapping.get("name")
    if not value or not value.text:
        return
    name, folder = nfc(value.text), nfc(file.folder.rpartition("/")[2])
    if match.row.front_matter is SPECIFICATION:
        folders = {nfc(spelling.split("/")[-2]) for spelling in spellings(db, file.path) if "/" in spelling}
        if folder and name not in folders and skill_folder(file.folder, db.tree.exists) in (None, ""):
            fix = Fix(f"Name it {folder}", [Edit(value.span, folder)])
            message = f"the skill is named `{name}` and its folder `{folder}`; {SPECIFICATION.reader} wants them equal"
            yield Finding(value.span, message, fix=fix, severity="warning")
    elif match.row.kind == "agent" and match.harness.name == "claude-code":
        # A plugin's subfolder becomes part of its agents' names.
        among = real_folder(match) if match.row.glob[0] == "." else file.folder
        first = _agents_by_name(db, among, recursive=match.row.glob[0] == ".").get(name, file)
        if first.path != file.path:
            related = (Related(first, entries(first)["name"].value_span, "the other agent"),)
            message = f"{first.path} is named `{name}` too, and only one of the two is loaded"
            yield Finding(value.span, message, "give each its own name", related=related)


@query
def _agents_by_name(db: Snapshot, folder: str, *, recursive: bool) -> dict[str, File]:
    paths = [path for path in markdown_below(db, folder) if recursive or path.rpartition("/")[0] == folder]
    files = (db.readable(path) for path in reversed(paths) if path.endswith(".md") and not why_unloaded(db, path))
    return {nfc(name): file for file in files if file and (name := simple_value(file, "name"))}

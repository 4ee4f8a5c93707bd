"""Front matter that keeps a harness from loading a skill, agent, command or rule, or that it misreads.

Harnesses skip such a file without a word. This also finds a value that ` #` cuts short, a key given twice, keys
outside the front matter, and a rule whose extension keeps its front matter from being read. An unknown key is no
finding, unless it is a near miss or another harness's word for a known one. It is a warning where some reader
still loads the file, and for what users report and no harness documents. When all the files of a folder lack
the same keys or have the wrong extension, the first gets one warning for all.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.paths import is_markdown
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.harnesses.registry import Match
from mindlint.harnesses.skills import SPECIFICATION
from mindlint.harnesses.table import FrontMatter, Place
from mindlint.markdown.front_matter import entries, simple_value
from mindlint.rules.agent._absent_keys import absent_keys, is_documentation
from mindlint.rules.agent._folder_notes import once_for_all
from mindlint.rules.agent._header_faults import misplaced, misread
from mindlint.rules.agent._key_faults import key_faults
from mindlint.rules.agent._scoping_faults import scoping_faults
from mindlint.rules.agent._yaml_faults import read_keys
from mindlint.rules.base import Finding, Fix, Related, rule
from mindlint.scope.files import role_of
from mindlint.scope.misplaced import ending_of, markdown_below, names_by_ending, real_folder, wrong_ending
from mindlint.scope.readers import front_matter_reader, readers_of
from mindlint.scope.roles import Role, skill_folder
from mindlint.scope.symlinks import spellings
from mindlint.scope.weight import Unloaded, why_unloaded
from mindlint.syntax.values import Value
from mindlint.text.span import Edit, Span
from mindlint.text.words import nfc

_AGENT = ".claude/agents/triager.md"


@rule(
    bad={_AGENT: "---\nname: triager\ndescripton: Sorts new tickets.\n---\n"},
    good={_AGENT: "---\nname: triager\ndescription: Sorts new tickets.\n---\n"},
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    is_instruction = is_markdown(file.path) and role_of(db, file.path) == Role.INSTRUCTION
    if not is_instruction or not db.tree.exists(file.path) or why_unloaded(db, file.path) == Unloaded.COPY:
        return
    if not readers_of(db, file.path):
        yield from _wrong_ending(db, file)
    elif reader := front_matter_reader(db, file.path):
        match, schema = reader
        if span := file.document.front_matter:
            yield from _faults(db, file, match, schema, span)
        elif fault := misplaced(file, schema):
            yield fault
        else:
            yield from absent_keys(db, file, match, schema)


def _wrong_ending(db: Snapshot, file: File) -> Iterator[Finding]:
    for name in spellings(db, file.path):
        if match := wrong_ending(db, name):
            schema, ending = match.row.front_matter, ending_of(match.row)
            has_keys = bool(entries(file).keys() & (schema.keys.keys() if schema else {"description"}))
            right, wrong = names_by_ending(db, real_folder(match), ending)
            if has_keys or (ending == ".mdc" and name in wrong and not skill_folder(name, db.tree.exists)):
                message = f"{match.harness.title} ignores this file, as its name does not end in `{ending}`"
                finding = Finding(file.source.line_span(1), message, "rename it", key="")
                finding = finding if has_keys and schema else finding._replace(severity="warning")
                is_shared = not right and (ending == ".mdc" or _all_have_front_matter(db, tuple(wrong)))
                yield from once_for_all(name, wrong if is_shared else [], finding)
            return


@query
def _all_have_front_matter(db: Snapshot, names: tuple[str, ...]) -> bool:
    return all(file and entries(file) for file in map(db.readable, names))


def _faults(db: Snapshot, file: File, match: Match[Place], schema: FrontMatter, span: Span) -> Iterator[Finding]:
    if file.source.has_bom and schema.if_bom:
        message = f"a byte order mark (BOM) stands before the front matter, and {schema.if_bom}"
        advice = "save the file as UTF-8 without a BOM"
        yield Finding(file.source.line_span(1), message, advice, key="", severity="warning")
    mapping = read_keys(file, span, schema)
    if isinstance(mapping, Finding):
        yield mapping
    elif not is_documentation(file, match, schema):
        faults = list(key_faults(schema, mapping))
        yield from faults
        yield from misread(file, schema, mapping, span)
        if all(key.text in entries(file) for key, _ in mapping.pairs or ()):  # not so in indented or `{...}` YAML
            yield from absent_keys(db, file, match, schema)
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
        # A source in a folder such as `skill/` or `data/` gets its name when it is installed.
        is_installed = "skill" in file.folder.lower() and folder != "skill"
        if is_installed and name not in folders and skill_folder(file.folder, db.tree.exists) in (None, ""):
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
            finding = Finding(value.span, message, "give each its own name", related=related)
            yield finding._replace(help="delete this copy", severity="warning") if first.text == file.text else finding


@query
def _agents_by_name(db: Snapshot, folder: str, *, recursive: bool) -> dict[str, File]:
    paths = [path for path in markdown_below(db, folder) if recursive or path.rpartition("/")[0] == folder]
    files = (db.readable(path) for path in reversed(paths) if path.endswith(".md") and not why_unloaded(db, path))
    return {nfc(name): file for file in files if file and (name := simple_value(file, "name"))}

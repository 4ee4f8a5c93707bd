"""The files that belong with a contract, for `mindlint init`: its scripts, its runbooks and its standing checks."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from mindlint.config.globs import literal_glob
from mindlint.config.tables import PackTable
from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.errors import LimitError
from mindlint.packs.fields import date_in
from mindlint.packs.units import Unit, UnitReader
from mindlint.proposals.inference import USUAL, folder_glob, is_index_name, shared_fields
from mindlint.proposals.inferred_keys import Inferred
from mindlint.proposals.rule_sentences import rule_sentences, states_a_limit
from mindlint.scope.files import role_of
from mindlint.scope.roles import Role, skill_folder
from mindlint.syntax.scripts import CODE_ENDINGS, SHELL_ENDINGS
from mindlint.system.paths import base_name, is_markdown, joined, parent_of, upward
from mindlint.text.lazy import lazy
from mindlint.text.words import bare, word_lists

_PATH = lazy(r"(?<![\w./$-])(?:\$\w+/)?(?P<path>[\w./-]{1,200}\.(?:md|(?:ba|z)?sh|ps1|bat|cmd|py|[mc]?js|ts|rb|pl))\b")
_STARTS_A_PROGRAM = lazy(r"\b(?:subprocess|child_process|os\.system|execa|Bun\.spawn)\b")
_MOST_IN_A_FOLDER = 60  # a larger one is the project's own docs or source
_DAYS = 30


class Contract(NamedTuple):
    file: File
    documents: list[File]  # the other markdown
    scripts: list[File]
    document_globs: list[str]
    script_globs: list[str]


def is_contract_name(path: str) -> bool:
    """`CONTRACT.md` and `AGENT-CONTRACT.md`, but not `api-contract.md`."""
    return bare(base_name(path).rpartition(".")[0]) in word_lists()["contract-names"]


def share_of_rules(file: File) -> float:
    """The share of a file's paragraphs and list items that forbid something or set a limit."""
    sentences = list(rule_sentences(file))
    blocks = {sentence.block for sentence in sentences if sentence.forbids or states_a_limit(sentence.text)}
    return len(blocks) / (len({sentence.block for sentence in sentences}) or 1)


def contract_of(db: Snapshot, file: File) -> Contract:
    """Follows the names in the contract and in its scripts, and takes in what lies beside each."""
    below = _candidates_by_folder(db)
    folders, paths = set[str](), {file.path}
    expected = set[str]()  # named, but not there yet, such as a log
    pending = [file]
    if is_contract_name(file.path):  # a script that names a CLAUDE.md is more often a packager or a test
        pending += _scripts_that_read(db, file, below.get("", []))
    paths.update(script.path for script in pending)
    while pending:
        reading = pending.pop()
        named = {path for _, path in named_paths(db, reading)}
        expected |= {path for path in named if not db.tree.exists(path)}
        found = {path for path in named if _may_belong(db, path) and not is_index_name(path)}
        programs = {path for path in named if reading is file and _is_a_named_program(db, path)}
        found |= programs
        for folder in {parent_of(path) for path in (*found, reading.path, *(named & expected))} - folders:
            beside = below.get(folder, [])
            has_a_link = folder == file.folder or any(path.startswith(f"{folder}/") for path in found)
            if not folder:  # a README or a changelog is beside everything
                at_root = (path for path in beside if "/" not in path)
                found.update(path for path in at_root if not is_markdown(path) or role_of(db, path) == Role.INSTRUCTION)
            elif len(beside) <= _MOST_IN_A_FOLDER and (has_a_link or not all(map(is_markdown, beside))):
                folders.add(folder)
                found.update(beside)
        fresh = sorted(path for path in found - paths if path in programs or _may_belong(db, path))
        paths.update(fresh)
        pending += filter(None, (db.readable(path) for path in fresh if not is_markdown(path)))
    others = [other for other in map(db.readable, sorted(paths - {file.path})) if other]
    documents, scripts = [f for f in others if f.markdown], [f for f in others if not f.markdown]
    within = {path for folder in folders for path in below[folder]} | expected
    past = sorted(path for path in within if is_markdown(path) and not _speaks_of_today(db, path))
    return Contract(file, documents, scripts, _globs(documents, folders, past), _globs(scripts, folders, []))


def _scripts_that_read(db: Snapshot, contract: File, paths: list[str]) -> Iterator[File]:
    scripts = filter(None, (db.readable(path) for path in paths if not is_markdown(path) and _may_belong(db, path)))
    for script in scripts:
        if contract.name in script.text and any(path == contract.path for _, path in named_paths(db, script)):
            yield script


def named_paths(db: Snapshot, file: File) -> Iterator[tuple[re.Match[str], str]]:
    """Each markdown file or script that a file names, in prose too. One that does not exist must have its folder."""
    for match in _PATH.finditer(file.source.composed.text):
        written = match["path"].lstrip("/")
        options = [path for base in (file.folder, "") if (path := joined(base, written))]
        tails = db.tree.ending_with(written) if "/" in written else []
        existing = filter(None, map(db.tree.file_at, [*options, *(tails if len(tails) == 1 else [])]))
        expected = (path for path in options if "/" in path and db.tree.is_folder(parent_of(path)))
        if path := next(existing, None) or next(expected, None):
            yield match, path


def _candidates_by_folder(db: Snapshot) -> dict[str, list[str]]:
    """For each folder, all the markdown and code below it."""
    below: dict[str, list[str]] = {}
    for path in db.tree.files:
        if is_markdown(path) or path.endswith(SHELL_ENDINGS) or (path.endswith(CODE_ENDINGS) and _is_script(db, path)):
            for folder in upward(path)[1:]:
                below.setdefault(folder, []).append(path)
    return below


def _is_script(db: Snapshot, path: str) -> bool:
    return path.endswith(SHELL_ENDINGS) or (db.data(path) or b"").startswith(b"#!")


def _is_a_named_program(db: Snapshot, path: str) -> bool:
    """Code that the contract names, and that starts other programs, needs no `#!` line to be one of its scripts."""
    file = db.readable(path) if path.endswith(CODE_ENDINGS) else None
    return file is not None and _STARTS_A_PROGRAM.search(file.text) is not None


def _may_belong(db: Snapshot, path: str) -> bool:
    """A skill has its own rules, and its own scripts."""
    if db.tree.file_at(path) != path or skill_folder(path, db.tree.exists):
        return False
    return _speaks_of_today(db, path) if is_markdown(path) else _is_script(db, path)


def _speaks_of_today(db: Snapshot, path: str) -> bool:
    return role_of(db, path) in (Role.DOC, Role.INSTRUCTION)


def _globs(files: list[File], folders: set[str], left_out: list[str]) -> list[str]:
    """A glob for each folder and extension, so that a new file is checked too."""

    def glob(path: str) -> str:
        folder = next((folder for folder in reversed(upward(path)[1:]) if folder in folders), None)
        is_kind = is_markdown(path) or path.endswith(SHELL_ENDINGS)
        if folder is None or not is_kind:
            return literal_glob(path)
        return f"{literal_glob(folder).lstrip('/')}/**/*.{path.rpartition('.')[2]}"

    globs = dict.fromkeys(glob(file.path) for file in files)
    return [*globs, *(f"!{literal_glob(path)}" for path in left_out if glob(path) in globs)]


def dated_packs(db: Snapshot, files: list[File]) -> Iterator[Inferred]:
    """A pack for the files of each folder that have a field such as `last-verified`, with a date."""
    reader = UnitReader(PackTable(unit="file"))
    dated: dict[tuple[str, str], list[Unit]] = {}
    for file in files:
        with suppress(LimitError):
            for unit in reader.units(file):
                if label := _date_label(unit):
                    dated.setdefault((file.folder, label), []).append(unit)
    for (folder, label), units in dated.items():
        names = [name for name in db.tree.names_in(folder) if is_markdown(name)]
        indexes = [name for name in names if is_index_name(name)]
        globs = [literal_glob(unit.file.path) for unit in units]
        if folder and len(units) > (len(names) - len(indexes)) / 2:
            globs = [folder_glob(folder), *(f"!{literal_glob(f'{folder}/{name}')}" for name in indexes)]
        fields = shared_fields(units, USUAL)
        if len(units) == 1:  # one file's headings say nothing of what the next must have
            fields = [name for name in fields if units[0].called(name)[0].style != "heading"]
        name = base_name(folder) or label
        yield Inferred(
            PackTable(name=name, files=globs, unit="file", fields=[*fields], max_age={label: _DAYS}), len(units)
        )


def _date_label(unit: Unit) -> str | None:
    fields = [field for field in unit.fields if bare(field.name) in map(bare, word_lists()["verified"])]
    return fields[0].name if len(fields) == 1 and date_in(unit.text_of(fields[0])) else None

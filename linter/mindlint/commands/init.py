"""`mindlint init`: writes a config that fits the project's packs and contracts."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import cache

from mindlint.commands.kit import install_kit
from mindlint.commands.locating import open_snapshot, say, targets
from mindlint.commands.starter import Part, Proposal, in_force, pack_parts, rendered, table_lines
from mindlint.config.globs import literal_glob
from mindlint.config.places import CONFIG_NAMES
from mindlint.config.settings import Settings
from mindlint.config.tables import Override
from mindlint.constants.stated_limits import proposed_constants
from mindlint.db.file import File
from mindlint.db.paths import is_markdown
from mindlint.db.redaction import without_secrets
from mindlint.db.snapshot import Snapshot
from mindlint.engine.linting import lint_file
from mindlint.engine.selection import Selection
from mindlint.errors import LimitError, StateError, UsageError
from mindlint.output.terminal import escaped
from mindlint.packs.contracts import Contract, contract_of, dated_packs, is_contract_name
from mindlint.packs.inference import find_packs
from mindlint.packs.inferred_keys import Inferred, with_keys_inferred
from mindlint.packs.prohibitions import proposed_fences
from mindlint.scope.files import checked_files, files_matching, packs_holding, role_of
from mindlint.scope.roles import Role, skill_folder
from mindlint.system.writing import create, write
from mindlint.text.words import data_text, known_words, plural

_CONFIG = CONFIG_NAMES[0]
_MOST_HINTS = 3


def run(options: Namespace) -> int:
    with closing(open_snapshot(options, options.paths)) as db:
        if not options.session:
            return _write_config(db, options.paths)
        if options.paths:
            raise UsageError("--session takes no paths")
        return install_kit(db, options.lang)


def _write_config(db: Snapshot, given: list[str]) -> int:
    starter = data_text("starter.toml")
    is_untouched = bool(given) and (db.settings.path, db.settings.text) == (_CONFIG, starter)
    if db.settings.path and not is_untouched:
        raise StateError(db.settings.path, "a config exists already, and is never overwritten")
    packs, contracts = _discovered(db, given)
    parts = list(_parts(db, packs, contracts))
    findings_of = cache(lambda proposal: _would_find(db, parts, proposal))
    text = starter
    if parts:
        sources = [file for found in contracts for file in (found.file, *found.documents, *found.scripts)]
        text = without_secrets(starter.splitlines(keepends=True)[0] + rendered(parts, findings_of), *sources)
    data = text.encode(errors="replace")
    if is_untouched:
        write(db.root, _CONFIG, data)
    elif not create(db.root, _CONFIG, data):
        raise StateError(_CONFIG, "something of that name exists already, and is never overwritten")
    say(f"Wrote {_CONFIG}.")
    proposals = {part: findings_of(part) for part in parts if isinstance(part, Proposal)}
    for line in _summary(packs, contracts, proposals) if parts else _hints(db, given):
        say(line)
    return 0


def _discovered(db: Snapshot, given: list[str]) -> tuple[list[Inferred], list[Contract]]:
    """In the given paths, or else in the agent files. A project that has none is searched whole."""
    paths, named = targets(db, given, everything=bool(given))
    if not given:
        agent_files = [path for path in paths if is_markdown(path)]
        paths = (
            [path for path in agent_files if _may_hold_prompts(db, path)] if agent_files else checked_files(db, True)
        )
    files = _markdown(db, paths)
    found = find_packs(files)
    in_packs = {file for candidate in found for file in candidate.files}
    contracts = [contract_of(db, file) for file in files if file not in in_packs and _is_contract(file, named)]
    documents = [*(files if given else []), *(file for contract in contracts for file in contract.documents)]
    dated = dated_packs(db, [file for file in dict.fromkeys(documents) if file not in in_packs])
    return [*(with_keys_inferred(db, candidate) for candidate in found), *dated], contracts


def _markdown(db: Snapshot, paths: list[str]) -> list[File]:
    """Those that can be parsed, and that no preset holds already."""
    found = []
    for file in map(db.readable, filter(is_markdown, paths)):
        with suppress(LimitError):
            if file and not packs_holding(db, file.path) and file.document.blocks:
                found.append(file)
    return found


def _may_hold_prompts(db: Snapshot, path: str) -> bool:
    """Numbered entries in a skill are a catalogue to look things up in, not work to do."""
    in_skill = skill_folder(path, db.tree.exists) is not None and "prompts/" not in path
    return role_of(db, path) == Role.INSTRUCTION and not in_skill


def _is_contract(file: File, named: frozenset[str]) -> bool:
    return is_contract_name(file.path) or (file.path in named and known_words("must-not").first(file.text) is not None)


def _parts(db: Snapshot, packs: list[Inferred], contracts: list[Contract]) -> Iterator[Part]:
    for contract in contracts:
        documents = contract.document_globs
        if role_of(db, contract.file.path) != Role.INSTRUCTION:
            documents = [literal_glob(contract.file.path), *documents]
        overrides = [Override(documents, "instruction"), Override(contract.script_globs, "script")]
        for override in overrides:
            if override.files:
                yield from (
                    "",
                    f"## These belong with {escaped(contract.file.path)}.",
                    *table_lines("override", override),
                )
    for pack in packs:
        yield from ("", *pack_parts(pack))
    for contract in contracts:
        for constant, place in proposed_constants(contract):
            reason = f"Another file states a limit like that of {place}."
            lines, globs = table_lines("constant", constant), tuple(constant.files or ())
            yield from ("", Proposal(lines, f'the constant "{constant.name}"', reason, globs))
        for fence, place in proposed_fences(db, contract):
            lines, globs = table_lines("fence", fence), tuple(fence.files)
            yield from ("", Proposal(lines, f"the fence {fence.name}", f"From {place}.", globs))


def _would_find(db: Snapshot, parts: list[Part], proposal: Proposal) -> list[str]:
    """The findings that accepting a proposal adds."""
    paths = files_matching(db, list(proposal.globs))
    known = set(_findings(db, in_force(parts), paths))
    return [finding for finding in _findings(db, in_force(parts, proposal), paths) if finding not in known]


def _findings(db: Snapshot, config: str, paths: list[str]) -> Iterator[str]:
    with closing(Snapshot(db.tree.disk, Settings.read(_CONFIG, config))) as trial:
        selection = Selection(trial, ["pack", "const", "fence"])
        for path in paths:
            for found in lint_file(trial, selection, path).diagnostics:
                yield f"{found.path}:{found.range.line}: {found.message}"


def _summary(packs: list[Inferred], contracts: list[Contract], proposals: dict[Proposal, list[str]]) -> Iterator[str]:
    for contract in contracts:
        others = f"{plural(len(contract.documents), 'document')} and {plural(len(contract.scripts), 'script')}"
        yield f"Found the contract {contract.file.path}, with {others}."
    for pack in packs:
        yield f"Found the pack {pack.table.name}: {plural(pack.units, 'unit')} in {pack.table.files[0]}."
    if proposals:
        yield "These proposals are commented out. Remove the `#` from those that you want:"
    for proposal, found in proposals.items():
        more = f" (and {len(found) - 1} more)" if found[1:] else ""
        yield f"  {proposal.title} finds {found[0]}{more}" if found else f"  {proposal.title} finds nothing today"
    yield "Then run `mindlint check`." if proposals else "Now run `mindlint check`."


def _hints(db: Snapshot, given: list[str]) -> Iterator[str]:
    """A plan among the docs may be finished, or only a review, so it is for its owner to name it."""
    where = "there" if given else "in the agent files"
    yield f"Found no pack or contract {where}. The file shows how to declare packs, constants and fences."
    if not given:
        elsewhere = find_packs(
            _markdown(db, [p for p in checked_files(db, True) if role_of(db, p) != Role.INSTRUCTION])
        )
        yield "`mindlint init PATH` looks in a plan, a contract or a folder." + (
            " These have units:" if elsewhere else ""
        )
        for found in sorted(elsewhere, key=lambda found: -len(found.units))[:_MOST_HINTS]:
            yield f"  mindlint init {found.files[0].folder or '.' if found.files[1:] else found.files[0].path}"

"""Where `mindlint init` looks for packs and contracts, and what it takes for one."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.errors import LimitError
from mindlint.proposals.contracts import Contract, contract_of, dated_packs, is_contract_name, share_of_rules
from mindlint.proposals.inference import Candidate, find_packs
from mindlint.proposals.inferred_keys import Inferred, with_keys_inferred
from mindlint.proposals.loose_inference import loose_pack
from mindlint.scope.files import checked_files, packs_holding, role_of
from mindlint.scope.roles import Role, skill_folder
from mindlint.system.paths import is_markdown

# The share of rules in its text that makes a contract of a file that was named, and of one in a folder that was.
_SOME_RULES, _MOSTLY_RULES = 0.1, 0.5
_MOST_HINTS = 3


class Discovered(NamedTuple):
    packs: list[Inferred]
    contracts: list[Contract]


def discover_unasked(db: Snapshot) -> Discovered:
    """In the agent files. A project that has none is searched whole."""
    agent_files = list(filter(is_markdown, checked_files(db, False)))
    paths = [path for path in agent_files if _may_hold_prompts(db, path)] if agent_files else checked_files(db, True)
    files = _markdown(db, paths)
    found = find_packs(files)
    contracts = [file for file in _outside(found, files) if is_contract_name(file.path) and share_of_rules(file)]
    return _described(db, found, contracts, [])


def discover(db: Snapshot, paths: list[str], places: list[str]) -> Discovered:
    """In the `paths` below the `places` that the user named. In a place itself, less evidence is enough."""
    files = _markdown(db, paths)
    found, contracts = find_packs(files), []
    for file in _outside(found, files):
        share = share_of_rules(file) if file.path in places or file.folder in places else 0
        is_named = is_contract_name(file.path) and share_of_rules(file)
        if is_named or share >= (_SOME_RULES if file.path in places else _MOSTLY_RULES):
            contracts.append(file)
    for place in places:
        held = [file for file in files if place in (file.path, file.folder)]
        if held and _outside(found, held) == held and not any(is_contract_name(file.path) for file in held):
            found += filter(None, [loose_pack(held, is_folder=held[0].path != place)])
    return _described(db, found, _outside(found, contracts), files)


def _described(db: Snapshot, found: list[Candidate], contract_files: list[File], asked: list[File]) -> Discovered:
    contracts: list[Contract] = []
    for file in sorted(contract_files, key=lambda file: not is_contract_name(file.path)):
        if not any(file in contract.documents for contract in contracts):
            contracts.append(contract_of(db, file))
    documents = dict.fromkeys([*asked, *(file for contract in contracts for file in contract.documents)])
    packs = [with_keys_inferred(db, candidate) for candidate in found]
    return Discovered([*packs, *dated_packs(db, _outside(found, list(documents)))], contracts)


def likely_places(db: Snapshot) -> Iterator[str]:
    """Packs and contracts outside the agent files. One may be finished, or a review, so its owner must name it."""
    files = _markdown(db, [path for path in checked_files(db, True) if role_of(db, path) != Role.INSTRUCTION])
    found = find_packs(files)
    near_the_root = (file for file in files if file.path.count("/") <= 1 and role_of(db, file.path) == Role.DOC)
    yield from [file.path for file in near_the_root if share_of_rules(file) >= _MOSTLY_RULES][:1]
    for pack in sorted(found, key=lambda pack: -len(pack.units))[:_MOST_HINTS]:
        yield (pack.files[0].folder or ".") if pack.files[1:] else pack.files[0].path


def _outside(found: list[Candidate], files: list[File]) -> list[File]:
    taken = {file for candidate in found for file in candidate.files}
    return [file for file in files if file not in taken]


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

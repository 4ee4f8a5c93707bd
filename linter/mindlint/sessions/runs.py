"""A session's runs: those that the ledger lists, and those that the E sections account for."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.scope.session_layout import Session, session, session_numbers
from mindlint.sessions.compacted import whole_blocks
from mindlint.sessions.pointer_words import words
from mindlint.sessions.pointers import pointers_of
from mindlint.system.paths import base_name, joined, upward
from mindlint.text.lazy import lazy
from mindlint.text.span import Span
from mindlint.text.words import known_words, nfc

# The key opens its line, or follows a time or another field. With nothing after it, its runs are listed below.
_RUN_LINE = lazy(
    r"(?im)(?:^[-\d \t*>#:.T\[\]()]{0,40}?|[|;\u00b7] ?)[*`]*wf[*`]*[ \t]*:"
    r"((?:[*` \t]*+(?:\n[ \t]*[-*] (?![*`]*\w+[*`]*:).*)+)|[^|\n]*)"
)
_DEEP_PATH = lazy(r"\.?[a-z][^/]+/.+/")  # unlike a date, or PASS/FAIL/SKIP
_NAME = lazy(r"(?<![\w/.:-])\w[\w.-]*(?<![.-])(?![\w/:-])")
_TIME = lazy(r"[0-9Th.-]+|[0-9]+[a-z]{1,3}")


class Run(NamedTuple):
    name: str  # its path, or its bare id
    span: Span  # in the ledger
    paths: list[str]  # what it may stand for


class Coverage(NamedTuple):
    paths: set[str]  # each pointer of an E section
    reached: set[str]  # those, and the folders above them
    names: set[str]  # the words of the E sections, and the parts of their paths

    def covers(self, run: Run) -> bool:
        return not self.reached.isdisjoint(run.paths) or ("/" not in run.name and run.name in self.names)


@query
def coverage_of(db: Snapshot, number: str) -> Coverage:
    """What the E sections of a session speak of, those of compacted blocks included."""
    paths, names = set(), set()
    for _, mind, block, _ in whole_blocks(db, number):
        for item in mind.items(block, "E", db.settings.vocabulary):
            paths |= {nfc(pointer.path) for pointer in pointers_of(db, session(db, number), mind, item)}
            names |= {word.rstrip(".") for word in re.findall(r"[\w.-]+", nfc(item.span.of(mind.document.visible)))}
    reached = {folder for path in paths for folder in upward(path)}
    return Coverage(paths, reached, names | {base_name(path).rpartition(".")[0] for path in paths})


def is_covered(db: Snapshot, current: Session, run: Run) -> bool:
    """Whether an E section of this session accounts for the run, or of an earlier one, which a ledger may outlive."""
    if coverage_of(db, current.number).covers(run):
        return True
    last_part = base_name(run.name)
    for number in reversed(session_numbers(db)):
        earlier = session(db, number)
        files = filter(None, map(db.readable, (earlier.mind_path, earlier.compacted_path)))
        if any(last_part in file.source.composed.text for file in files) and coverage_of(db, number).covers(run):
            return True
    return False


def ledger_lines(db: Snapshot, ledger: File) -> Iterator[tuple[Span, list[Run]]]:
    """Each `wf:` line that has something on it, with the runs that can be made out there: paths, or else bare ids."""
    for key in _RUN_LINE.finditer(ledger.text):
        for line in re.compile(".+").finditer(ledger.text, *key.span(1)):
            value = Span(*line.span())
            runs = list(_paths_in(db, ledger, value)) or _ids_in(db, ledger, value)
            if runs or (any(map(str.isalpha, line[0])) and not known_words("denials").first(line[0])):
                yield value, runs


def _paths_in(db: Snapshot, ledger: File, value: Span) -> Iterator[Run]:
    tree = db.tree
    for word in words(value.of(ledger.text), value.start):
        if path := nfc(joined("", word.path) or "") if word.judged else "":
            meant = [path] if tree.exists(path) else [path, *tree.ending_with(path)]
            if any(map(tree.exists, meant)) or _DEEP_PATH.match(path) or tree.is_folder(path.partition("/")[0]):
                yield Run(path, word.span, meant)


def _ids_in(db: Snapshot, ledger: File, value: Span) -> list[Run]:
    """The runs that a line names by id: those that name a folder, or else the first. An id has a digit or a hyphen,
    or stands alone.
    """
    found = list(_NAME.finditer(ledger.text, *value))
    if len(found) == 1 and not known_words("denials").opens(found[0].group()):
        names = found
    else:
        names = [
            name for name in found if re.search("[0-9]", name.group()) or ("-" in name.group() and name is found[0])
        ]
    runs = [
        Run(nfc(name.group()), Span(*name.span()), list(filter(db.tree.is_folder, db.tree.ending_with(name.group()))))
        for name in names
    ]
    if in_folders := [run for run in runs if run.paths]:
        return in_folders
    if known_words("denials").opens(value.of(ledger.text).strip(" \t(*`_")):
        return []
    return [run for run in runs if not _TIME.fullmatch(run.name)][:1]

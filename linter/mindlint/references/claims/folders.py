"""Counts and lists of what a folder holds, which were right when they were written."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from mindlint.db.file import File
from mindlint.db.query import permanent, query
from mindlint.db.snapshot import Snapshot
from mindlint.references.claims.code_files import is_the_projects_own
from mindlint.references.claims.verdict import Cause, Verdict, commit_of, is_asserted, is_at_home
from mindlint.references.resolver import resolve_mention
from mindlint.references.wording import is_example
from mindlint.scope.new_lines import wants_doubts
from mindlint.text.lazy import lazy
from mindlint.text.span import Span
from mindlint.text.words import known_words

_FOLDER = lazy(r"(?<![\w./-])(?:[\w.-]++/)++(?:(?![\w.*{<\[-])|[\w-]++(?=`))")
_COUNT = lazy(r"(?<![\w.,~#<>-])([1-9][0-9]{1,2}|[3-9])(?:\*\*)?(?: [^\W\d_]{2,}|(?= ?[\u2e80-\u9fff])|(?=\)))")
_COUNTED_NOUN = lazy(r"(?<![\w.,~#<>-])([1-9][0-9]{1,2})(?:\*\*)?(?: \u4e2a)?(?: [A-Za-z-]++){0,2}? ([A-Za-z]{3,}s)\b")
_WORD = lazy(r"[\w.-]*\w")
_NO_ENTRY = lazy(r"\.|(?:index|mod|__init__|__pycache__|README|CLAUDE|AGENTS)(?:\.|$)")
_SECTION_END = lazy(r"\n#{1,6} ")
_COUNT_REACH = 50
_MOST_NAMESAKES = 8
_LIST_REACH = 4000
_SHORTEST_LIST = 4
_LISTED_SHARE = 0.9
_FOLDER_KIND = "/"
_Entries = dict[str, str]  # the kind of each: its extension, or `_FOLDER_KIND`


def doubted_folders(db: Snapshot, file: File) -> Iterator[Verdict]:
    if not is_at_home(db, file):
        return
    doubted = set()
    for verdict in chain(_beside_paths(db, file), _counts_by_noun(db, file)):
        if verdict and verdict.key not in doubted:
            doubted.add(verdict.key)
            yield verdict


def _beside_paths(db: Snapshot, file: File) -> Iterator[Verdict | None]:
    for match in _FOLDER.finditer(file.text, file.document.body_start):
        span = Span(*match.span())
        folder = wants_doubts(db, file, span) and resolve_mention(db, file.folder, match[0]).found
        if folder and db.tree.is_folder(folder) and is_asserted(file, span) and not is_example(file, span):
            yield _stale_count(db, file, span, folder) or _short_list(db, file, span, folder)


def _counts_by_noun(db: Snapshot, file: File) -> Iterator[Verdict | None]:
    """As in "24 agents", where a folder is called `agents`. A smaller number would match by chance."""
    for match in _COUNTED_NOUN.finditer(file.text, file.document.body_start):
        span = Span(*match.span(1))
        folders = db.tree.ending_with(match[2].lower()) if wants_doubts(db, file, span) else []
        folders = [path for path in folders if db.tree.is_folder(path) and is_the_projects_own(f"{path}/")]
        if len(folders) > _MOST_NAMESAKES or any(
            int(match[1]) in _counts(_entries(db, each)).values() for each in folders
        ):
            continue
        if folders and is_asserted(file, span) and not is_example(file, span):
            yield next(filter(None, (_outgrown(db, file, match, folder) for folder in folders)), None)


@query
def _entries(db: Snapshot, folder: str) -> _Entries:
    """What a reader would count: no hidden file, index, README or test."""
    tree, found = db.tree, {}
    for name in tree.names_in(folder):
        path = f"{folder}/{name}"
        if not _NO_ENTRY.match(name) and not tree.is_ignored(path):
            kind = _FOLDER_KIND if tree.is_folder(path) else name.rpartition(".")[2]
            if is_the_projects_own(f"{name}/" if kind == _FOLDER_KIND else name) or not is_the_projects_own(
                path[: -len(name)]
            ):
                found[name] = kind
    return found


@permanent
def _entries_at(db: Snapshot, commit: str, folder: str) -> _Entries:
    return _entries(db.at(commit), folder)


def _counts(entries: _Entries) -> Counter[str]:
    return Counter({"": len(entries)}) + Counter(entries.values())


def _stale_count(db: Snapshot, file: File, span: Span, folder: str) -> Verdict | None:
    line = file.source.line_at(span.start)
    for match in _COUNT.finditer(file.text, max(line.start, span.start - _COUNT_REACH), line.end):
        if match.start() > span.end + _COUNT_REACH:
            break
        if verdict := _outgrown(db, file, match, folder):
            return verdict
    return None


def _outgrown(db: Snapshot, file: File, match: re.Match[str], folder: str) -> Verdict | None:
    """The match's first group is a number that was the folder's count when it was written, and is not now."""
    count, now = int(match[1]), _counts(_entries(db, folder))
    lead = file.text[max(file.source.line_at(match.start()).start, match.start() - 16) : match.start()]
    if count in now.values() or known_words("roughly").first(lead):
        return None
    commit = commit_of(db, file, Span(*match.span()))
    then = _counts(_entries_at(db, commit, folder)) if commit else {}
    if not (kinds := [kind for kind, number in then.items() if number == count]):
        return None
    message = f"{folder}/ no longer has {count} entries"
    help_text = f"it had when this was written, and has {now[kinds[-1]]} now"
    return Verdict(Span(*match.span(1)), message, help_text, True, str(now[kinds[-1]]), key=f"{folder} {count}")


def _short_list(db: Snapshot, file: File, span: Span, folder: str) -> Verdict | None:
    """The rest of the section named nearly all of the folder, and the file does not name a newer entry."""
    line = file.source.line_at(span.start)
    end = _SECTION_END.search(file.text, span.end, span.end + _LIST_REACH)
    words = set(_WORD.findall(file.text, span.end, end.start() if end else span.end + _LIST_REACH))
    now = _entries(db, folder)
    listed = {name for name in now if name in words or name.partition(".")[0] in words}
    kinds = {now[name] for name in listed}
    lacking = [name for name in now if now[name] in kinds and name.partition(".")[0] not in file.text]
    if len(listed) < _SHORTEST_LIST or not lacking or known_words("partial").first(line.of(file.text)):
        return None
    commit = commit_of(db, file, span)
    then = {name for name in _entries_at(db, commit, folder) if now.get(name) in kinds} if commit else set()
    new = [name for name in lacking if name not in then]
    if not new or len(then & listed) < max(_SHORTEST_LIST, _LISTED_SHARE * len(then)):
        return None
    added = db.tree.file_at(f"{folder}/{new[0]}")
    cause = Cause(added, Span(0, 0), "this was added") if added else None
    more = f" and {len(new) - 1} more" if new[1:] else ""
    message = f"the list of what is in {folder}/ lacks {new[0]}{more}"
    return Verdict(span, message, "it was whole when it was written", True, cause=cause, key=f"{folder} {new[0]}")

"""Values of constants and settings that a line gives, which were right when they were written."""

import re
from collections.abc import Iterator
from itertools import islice

from mindlint.db.file import File
from mindlint.db.query import kept
from mindlint.db.snapshot import Snapshot
from mindlint.references.claims.current_code import own_files_holding
from mindlint.references.claims.lapse import lapse_of
from mindlint.references.claims.symbol_mentions import symbol_mentions
from mindlint.references.claims.verdict import Cause, Verdict, commit_of, is_asserted, is_at_home
from mindlint.scope.new_lines import wants_doubts
from mindlint.text.lazy import lazy
from mindlint.text.span import Span
from mindlint.text.words import places_of_word

_LITERAL = r"""(?:(?P<number>[0-9][0-9_]*+(?:\.[0-9]++)?)|["'](?P<text>[\w.:/-]{2,60})["'])"""
_ASSIGNED = lazy(rf"""(?m)["']?(?:: ?[\w&' ]{{1,20}}?)? ?[=:] ?{_LITERAL}[ \t]*+(?:[,;#]|//|$)""")
_ON_THE_LINE = lazy(r"""(?<![\w.])(?:[0-9]++(?:[,_.][0-9]++)*+|(?<=["'`])[\w.:/-]{2,60}+(?=["'`]))""")
_SETTINGS = (".json", ".yaml", ".yml", ".toml")
_MOST_FILES = 30
_REACH = 120


def doubted_values(db: Snapshot, file: File) -> Iterator[Verdict]:
    if not is_at_home(db, file):
        return
    for span in (mention.span for mention in symbol_mentions(file)):
        name, line = span.of(file.text), file.source.line_at(span.start)
        after = _ON_THE_LINE.finditer(file.text, span.end + 1, min(line.end, span.end + _REACH))
        given = {_plain(match[0]): Span(*match.span()) for match in after}
        if not given or not wants_doubts(db, file, span) or not is_asserted(file, span):
            continue
        path, now = _only_setting(db, name) or ("", "")
        commit = path and now not in given and commit_of(db, file, span)
        if not commit:
            continue
        then = _settings(db.history.text(db.history.object_at(commit, path)) or "", name)
        if len(then) == 1 and (old := next(iter(then))) in given and (source := db.readable(path)):
            yield _changed(db, commit, source, name, old, given[old])


def _changed(db: Snapshot, commit: str, source: File, name: str, old: str, span: Span) -> Verdict:
    lapse = lapse_of(db, commit, source.path, lambda text: old in _settings(text, name))
    [(now, place)] = _settings(source.text, name).items()
    help_text = f"{source.path} has {now}; it left {old}{lapse.when}"
    cause = Cause(source.path, place, "the value is set here")
    return Verdict(span, f"{name} is no longer {old}", help_text, True, now, cause, f"{name} {old}")


def _plain(literal: str) -> str:
    return re.sub("[,_]", "", literal) if literal[0].isdecimal() else literal


def _settings(text: str, name: str) -> dict[str, Span]:
    """Each literal that a text gives the name."""
    matches = filter(None, (_ASSIGNED.match(text, start + len(name)) for start in places_of_word(text, name)))
    return {_plain(match[match.lastindex or 0]): Span(*match.span(match.lastindex or 0)) for match in matches}


@kept
def _only_setting(db: Snapshot, name: str) -> tuple[str, str] | None:
    """The file and the value, if just one place sets this constant, or this key of a settings file."""
    paths = own_files_holding(db, name) if name.isupper() else own_files_holding(db, name, _SETTINGS)
    files = filter(None, map(db.readable, paths[:_MOST_FILES]))
    found = list(islice(((file.path, value) for file in files for value in _settings(file.text, name)), 2))
    return found[0] if len(found) == 1 else None

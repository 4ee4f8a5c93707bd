"""Whether a type of the project has the member that a file gives it, as in `Cart.add_item` or `Error::TooLong`."""

from mindlint.db.file import File
from mindlint.db.query import kept
from mindlint.db.snapshot import Snapshot
from mindlint.references.claims.code_files import is_the_projects_own
from mindlint.references.claims.current_code import declared_at, files_holding
from mindlint.references.claims.declarations import is_source
from mindlint.references.claims.name_sets import is_code_shaped
from mindlint.references.claims.verdict import Verdict
from mindlint.text.lazy import lazy
from mindlint.text.span import Span
from mindlint.text.words import holds_word

_OWNER = lazy(r"(?<![\w.:])([A-Z]\w++)(?:\.|::|#|->)\Z")
# What follows the name of a type that inherits nothing, so that its members are written beside its name.
_PLAIN_TYPE = lazy(r"(?:<[^\n{]*>)?(?: struct| interface)? ?\{|:\n|\((?:\w++\.)?\w*Enum\):")
_LONGEST_NAME = 80
_MOST_FILES = 100


def owner_of(file: File, span: Span) -> str | None:
    """The type that the name is written as a member of."""
    owner = _OWNER.search(file.text, max(span.start - _LONGEST_NAME, 0), span.start)
    return owner[1] if owner and is_code_shaped(owner[1]) else None


def foreign_member(db: Snapshot, file: File, span: Span) -> Verdict | None:
    name, owner = span.of(file.text), owner_of(file, span)
    path = owner and _type_without(db, owner, name)
    return Verdict(span, f"{owner} has no member {name}", f"{owner} is declared in {path}", True) if path else None


@kept
def _type_without(db: Snapshot, owner: str, name: str) -> str | None:
    """The file that declares a type, if nothing there, and no declaration or use elsewhere, gives it the member."""
    holders = list(filter(is_source, files_holding(db, owner)))
    with_both = set(files_holding(db, name)).intersection(holders)
    if len(with_both) > _MOST_FILES:
        return None
    for source in filter(None, map(db.readable, sorted(with_both))):
        is_used = any(holds_word(source.text, f"{owner}{joint}{name}") for joint in (".", "::"))
        if is_used or declared_at(db, source.path, name) or declared_at(db, source.path, owner):
            return None
    for path in sorted(filter(is_the_projects_own, holders), key=len)[:_MOST_FILES]:
        if (place := declared_at(db, path, owner)) and (declaring := db.readable(path)):
            return path if _PLAIN_TYPE.match(declaring.text, place.end) else None
    return None

"""Reads a drawing of files and folders, made with branch marks or with indentation alone."""

from typing import NamedTuple

from mindlint.text.lazy import lazy
from mindlint.text.span import Span

_BRANCH = lazy(r"[\u251c\u2514\u2523\u2517\u2560\u255a\u2570]|(?m:^[ |]*[|`+\\]-- ?[\w.])")
_BOX_CORNER = lazy(r"[\u2518\u251b\u255d\u256f]")  # a bottom right one: this is a diagram
_FOLDER_LINE = lazy(r"(?m)^[ \t]*[\w.][^\s]*/(?:[ \t]|$)")
# What is drawn before a name: lines, dashes and an icon.
_LINE = lazy(
    r"(?m)^(?P<drawing>(?:[^\S\n]|[\u2500-\u257f|]|[`+\\-]-+|[-*] )*+)(?:[\U0001f300-\U0001faff]\ufe0f? ?)?"
    r"(?P<name>[^\s,#\uff08]*)(?P<rest>.*)"
)
_NAME = lazy(r"/?[\w.@(\[+$][\w.@()\[\]+$/\\\u0300-\u036f-]*")
_COMMENT = lazy(r"\s*$|\s\s|\s*(?:[#(\uff08\u2190\u2192\u2014\u2013]|//|<?-+>? |: )")


class Entry(NamedTuple):
    span: Span  # the name, which may have several parts and a closing slash
    parent: int | None  # an index into the entries
    is_literal: bool  # False for a placeholder, a pattern or a sentence


def entries(text: str, base: int = 0) -> list[Entry]:
    """The entries of a text that starts at offset `base`. None are found where it is no directory tree."""
    has_branches = _BRANCH.search(text) is not None
    if _BOX_CORNER.search(text) or (not has_branches and not _FOLDER_LINE.search(text)):
        return []
    found: list[Entry] = []
    open_folders: list[tuple[int, int]] = []  # the column and the index of each
    for line in _LINE.finditer(text):
        name, column = line["name"], len(line["drawing"])
        if not name or name == "//":
            continue
        while open_folders and open_folders[-1][0] >= column:
            open_folders.pop()
        is_literal = _NAME.fullmatch(name) is not None and "..." not in name
        is_literal = is_literal and (name.endswith("/") or "." in name or _COMMENT.match(line["rest"]) is not None)
        found.append(
            Entry(Span(*line.span("name")).shifted(base), open_folders[-1][1] if open_folders else None, is_literal)
        )
        open_folders.append((column, len(found) - 1))
    return found if has_branches or _is_indented_tree(found, text, base) else []


def _is_indented_tree(found: list[Entry], text: str, base: int) -> bool:
    """Without branch marks, it takes entries under folders, and little else."""
    parents = [found[entry.parent].span.shifted(-base).of(text) for entry in found if entry.parent is not None]
    under_folders = sum(parent.endswith("/") for parent in parents)
    return 2 * under_folders > len(parents) and 4 * sum(entry.is_literal for entry in found) >= 3 * len(found)

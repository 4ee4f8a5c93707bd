"""Markdown that lies in a harness's folder under a name that the harness does not load."""

from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.harnesses.registry import Match, folders_holding, places_of, real_folder
from mindlint.harnesses.table import Place
from mindlint.system.paths import is_markdown


def wrong_ending(db: Snapshot, name: str) -> Match[Place] | None:
    """The place that would load this markdown, if its name ended otherwise."""
    if not is_markdown(name) or places_of(name, db.tree.exists):
        return None
    holders = (match for match in folders_holding(name, db.tree.exists) if _is_known_to_be_strict(match.row))
    return next((match for match in holders if not name.endswith(match.row.ending)), None)


def _is_known_to_be_strict(place: Place) -> bool:
    """Whether the place asks for an ending. One of which only the folder is known may take any markdown."""
    return bool(place.ending) and (place.front_matter is not None or place.ending != ".md")


def is_renamed_by_an_installer(db: Snapshot, name: str) -> bool:
    """Whether the file is one of several that all have the wrong ending. Nobody makes that slip every time."""
    match = wrong_ending(db, name)
    if not match:
        return False
    right, wrong = names_by_ending(db, real_folder(match), match.row.ending)
    return not right and len(wrong) > 1


@query
def names_by_ending(db: Snapshot, folder: str, ending: str) -> tuple[list[str], list[str]]:
    """The files below a folder that have this ending, and the markdown that has not, less any README."""
    names = _names_below(db, folder)
    wrong = [name for name in names if is_markdown(name) and not name.lower().endswith((ending, "/readme.md"))]
    return [name for name in names if name.endswith(ending)], wrong


def markdown_below(db: Snapshot, folder: str) -> list[str]:
    return list(filter(is_markdown, _names_below(db, folder)))


def _names_below(db: Snapshot, folder: str) -> list[str]:
    """In order, as they are spelt through this folder, which may be a symlink."""
    node = db.tree.find(folder)
    if not node or node.kind != "folder" or not node.path:
        return []
    return [folder + path[len(node.path) :] for path in db.tree.walk(node.path)]

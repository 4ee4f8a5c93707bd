"""The other names that symlinks give to markdown files."""

from mindlint.db.paths import is_markdown
from mindlint.db.query import kept
from mindlint.db.snapshot import Snapshot


@kept
def other_names(db: Snapshot) -> dict[str, list[str]]:
    """For each markdown file that a symlink leads to, the paths under which an agent meets it."""
    tree = db.tree
    names: dict[str, list[str]] = {}
    for path in tree.files:
        may_be_agent_folder = "." not in path.rpartition("/")[2][1:] and "/." in f"/{path}"
        if (may_be_agent_folder or is_markdown(path)) and (node := tree.find(path)) and node.path != path:
            if node.kind == "file":
                names.setdefault(node.path, []).append(path)
            elif node.kind == "folder" and not path.startswith(node.path):
                for real in filter(is_markdown, tree.walk(node.path)):
                    names.setdefault(real, []).append(path + real[len(node.path) :])
    return names


def spellings(db: Snapshot, path: str) -> list[str]:
    return [path, *other_names(db).get(path, ())]
